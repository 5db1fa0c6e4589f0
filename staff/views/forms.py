"""Taking a form, and what makes it safe to send twice, or from a page that is out of date.

`{% post_form %}` gives a form a random id and a fingerprint of what the page showed, and
`{% shown %}` adds one for a row. A POST with no id, such as a script's, is carried out as it comes.

Forms take turns through their receipts, and a view runs in no transaction. So checking a form, or
decoding a picture, keeps no player waiting for SQLite's one writer. Do that first, then write.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from cardrules.errors import RulesError
from common.db.locks import Lock, locked
from common.language import translate as _
from common.problems import Conflict, Problem
from staff.forms.moderation import LookUpForm
from staff.models import Receipt

RECEIPTS_KEPT_FOR = timedelta(days=1)
LONGEST_TURN = timedelta(minutes=1)  # so that a process that died holds nobody up for long

AnyForm = TypeVar("AnyForm", bound=Form)


class ShownOnce(TemplateResponse):
    """A page with a secret on it. No receipt holds that: a repeat gets `message` at `url`."""

    def __init__(
        self, request: HttpRequest, page: TemplateResponse, url: str, message: str
    ) -> None:
        super().__init__(request, page.template_name, page.context_data)
        self.url, self.message = url, message


def form_for(
    request: HttpRequest,
    form_class: type[AnyForm],
    shown: object = None,
    sent_with: str = "",
    **initial: Any,
) -> AnyForm:
    """Filled in from a POST, and then invalid unless its page showed the facts in `shown`.

    On a page of several forms, `sent_with` is a field that only this one has.
    """
    if request.method != "POST" or (sent_with and sent_with not in request.POST):
        return form_class(initial=initial)
    form = form_class(request.POST, request.FILES)
    if shown is not None:
        with refusals_on(form):
            require_as_shown(request, shown)
    return form


def search_text(request: HttpRequest) -> str:
    """What was typed in `parts/search.html`."""
    form = LookUpForm(request.GET)
    return form.cleaned_data["q"] if form.is_valid() else ""


@contextmanager
def refusals_on(form: Form) -> Iterator[None]:
    """Show a refusal above the form, which keeps what was typed."""
    try:
        yield
    except (Problem, RulesError) as refusal:
        for line in str(refusal).split("\n"):
            form.add_error(None, line)
    except ValidationError as refusal:  # from a model's own checks
        form.add_error(None, refusal.messages)


def fingerprint(*facts: object) -> str:
    return salted_hmac(__name__, repr(facts), algorithm="sha256").hexdigest()


def require_as_shown(request: HttpRequest, *facts: object) -> None:
    """Refuse unless the form's page showed these same facts."""
    if "form_id" in request.POST and fingerprint(*facts) not in request.POST.getlist("shown"):
        detail = _("This changed after you opened the page, so nothing was done. Check it again.")
        raise Conflict("stale_page", detail)


def report_errors(request: HttpRequest, form: Form) -> None:
    """For a form that is not shown again as it was sent."""
    for errors in form.errors.values():
        messages.error(request, " ".join(map(str, errors)))


def run_once(request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
    """A form that succeeded, and so redirected, gets the same answer when it is sent again."""
    if "form_id" not in request.POST:
        return view()
    files = [(file.name, file.size) for _, sent in request.FILES.lists() for file in sent]
    key = fingerprint(request.user.pk, request.path, sorted(request.POST.lists()), files)
    receipt = _take_turn(key)
    if receipt.location:
        return _answer(request, receipt)
    try:
        response = view()
        if isinstance(response, ShownOnce):
            receipt.location, receipt.message = response.url, response.message
        elif isinstance(response, HttpResponseRedirect):
            receipt.location = response.url
            receipt.message = " ".join(map(str, messages.get_messages(request)))
            response = _answer(request, receipt)
        return response
    finally:
        if receipt.location:
            receipt.save()
        else:
            receipt.delete()


def _take_turn(key: str) -> Receipt:
    """The form's receipt if it has one. Otherwise a blank one, once no other form is under way."""
    while True:
        now = timezone.now()
        with locked(Lock.RECEIPTS):
            Receipt.objects.filter(at__lt=now - RECEIPTS_KEPT_FOR).delete()
            is_free = not Receipt.objects.filter(location="", at__gt=now - LONGEST_TURN).exists()
            receipt = Receipt.objects.filter(key=key).first()
            if receipt and receipt.location:
                return receipt
            if is_free and receipt:
                detail = _(
                    "This form was sent before, and has not finished. See in the log whether "
                    "it took effect. If it did not, open its page again."
                )
                raise Conflict("no_answer", detail)
            if is_free:
                return Receipt.objects.create(key=key)
        time.sleep(0.1)


def _answer(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    messages.success(request, receipt.message)
    return HttpResponseRedirect(receipt.location)

"""What makes every form safe to send twice, or from a page that is out of date.

`{% form_keys %}` gives a form a random id, and `{% shown %}` adds a fingerprint of what the page
showed. A POST with no id, such as a script's, is carried out as it comes.
"""

from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from common.db.locks import advisory_lock
from common.problems import Conflict
from staff.curation.days import SCHEDULE_LOCK
from staff.models import Receipt

RECEIPTS_KEPT_FOR = timedelta(days=1)


class ShownOnce(TemplateResponse):
    """A page with a secret on it. No receipt holds that: a repeat gets `message` at `url`."""

    def __init__(
        self, request: HttpRequest, page: TemplateResponse, url: str, message: str
    ) -> None:
        super().__init__(request, page.template_name, page.context_data)
        self.url, self.message = url, message


def fingerprint(*facts: object) -> str:
    return salted_hmac(__name__, repr(facts), algorithm="sha256").hexdigest()


def require_as_shown(request: HttpRequest, *facts: object) -> None:
    """Refuse unless the form's page gave these same facts to `{% shown %}`."""
    if "form_id" in request.POST and fingerprint(*facts) not in request.POST.getlist("shown"):
        detail = "This changed after you opened the page, so nothing was done. Check it again."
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
    with advisory_lock(SCHEDULE_LOCK):  # a copy, or a colleague's form, waits for this one
        if not (receipt := Receipt.objects.filter(key=key).first()):
            if isinstance(response := view(), ShownOnce):
                Receipt.objects.create(key=key, location=response.url, message=response.message)
                return response
            if not isinstance(response, HttpResponseRedirect):
                return response
            message = " ".join(map(str, messages.get_messages(request)))
            receipt = Receipt.objects.create(key=key, location=response.url, message=message)
            Receipt.objects.filter(at__lt=timezone.now() - RECEIPTS_KEPT_FOR).delete()
    messages.success(request, receipt.message)
    return HttpResponseRedirect(receipt.location)

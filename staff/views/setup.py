from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language
from django.views.decorators.http import require_POST

from common.language import translate as _
from common.problems import Problem
from common.throttling import client_address
from games.schedule import running_rulesets
from league.models import DEFAULT_NAME
from staff.curation.rulesets import is_new_league
from staff.forms.league import BackupPartForm, SetupForm
from staff.organising.choices import stored_league
from staff.organising.restoring import is_empty, receive_part
from staff.organising.setup import can_set_up, set_up
from staff.views.base import StaffRequest, render
from staff.views.forms import form_for, refusals_on
from staff.views.recovery import promise_recovery_code, promised_recovery_code

SUGGESTED_RULESETS = ["accordion", "all-in-a-row"]  # more would spread a club over many boards


def setup(request: HttpRequest) -> HttpResponse:
    """It needs no sign-in: its link's code stands in for that."""
    if not can_set_up():
        return redirect("admin:next_steps")
    stored = stored_league()
    choices = {name: getattr(stored, name) for name in ("name", "time_zone", "joining", "reading")}
    # An English browser suggests nothing: with no language chosen, chat posts are English too.
    suggested = "" if get_language() == settings.LANGUAGE_CODE else get_language()
    choices["language"] = stored.language or suggested
    if stored.name == DEFAULT_NAME:
        choices["name"] = _("Patience League")
    running = SUGGESTED_RULESETS if is_new_league() else [each.id for each in running_rulesets()]
    form = form_for(request, SetupForm, running=running, **choices)
    if form.is_valid():
        with refusals_on(form):
            login(request, set_up(address=client_address(request), **form.cleaned_data))
            promise_recovery_code(request)
            return redirect("admin:next_steps")
    return render(request, "setup", _("Set up your league"), form=form, is_empty=is_empty())


def next_steps(request: StaffRequest) -> HttpResponse:
    recovery = promised_recovery_code(request)
    return render(request, "next_steps", _("Your league is ready"), recovery=recovery)


@require_POST
def restore_upload(request: HttpRequest) -> HttpResponse:
    """For the set-up page's script, which shows the answer."""
    form = BackupPartForm(request.POST, request.FILES)
    if not form.is_valid():
        return _say(_("Give the set-up code, and a backup that is not empty."), 400)
    given = form.cleaned_data
    part, offset, size = given["file"].read(), given["offset"] or 0, given["size"] or 0
    try:
        is_restored = receive_part(given["code"], client_address(request), part, offset, size)
    except Problem as problem:
        return _say(problem.detail, problem.status)
    if is_restored:
        return _say(_("The league is restored."), 200)
    return _say(_("Send the next part."), 202)


def _say(text: str, status: int) -> HttpResponse:
    return HttpResponse(text, "text/plain; charset=utf-8", status)

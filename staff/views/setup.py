from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from cardrules.registry import RULESETS
from common.throttling import client_address
from games.schedule import running_rulesets
from staff.forms.league import SetupForm
from staff.organising.choices import stored_league
from staff.organising.restoring import is_empty
from staff.organising.setup import can_set_up, set_up
from staff.views.base import StaffRequest, form_for, refusals_on, render
from staff.views.recovery import promise_recovery_code, promised_recovery_code


def setup(request: HttpRequest) -> HttpResponse:
    """The one page that needs no sign-in. Its link's code stands in for that."""
    if not can_set_up():
        return redirect("admin:next_steps")
    stored = stored_league()
    choices = {name: getattr(stored, name) for name in ("name", "time_zone", "joining", "reading")}
    form = form_for(request, SetupForm, running=[each.id for each in running_rulesets()], **choices)
    if form.is_valid():
        with refusals_on(form):
            given = dict(form.cleaned_data)
            given["running"] = [RULESETS[each] for each in given["running"]]
            login(request, set_up(address=client_address(request), **given))
            promise_recovery_code(request)
            return redirect("admin:next_steps")
    return render(request, "setup", "Set up your league", form=form, is_empty=is_empty())


def next_steps(request: StaffRequest) -> HttpResponse:
    recovery = promised_recovery_code(request)
    return render(request, "next_steps", "Your league is ready", recovery=recovery)

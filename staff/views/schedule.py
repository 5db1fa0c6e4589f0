from datetime import date, timedelta

from django.db import transaction
from django.http import HttpResponse

from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from common.language import translate as _
from common.problems import Problem
from games.schedule import offered_rulesets, running_rulesets
from league.settings import local_date, ruleset_order
from staff.curation import days
from staff.curation.calendar import calendar as calendar_from
from staff.curation.pool import pool
from staff.curation.rulesets import is_new_league, set_order, set_running
from staff.forms.base import Form
from staff.forms.curation import DayForm, PickForm, RulesetsForm, TitleForm
from staff.views.base import StaffRequest, done, listing, render
from staff.views.forms import form_for, refusals_on, report_errors

DAYS_SHOWN = 35
PAST_DAYS_SHOWN = 2

_DAY_FORMS: dict[str, type[Form]] = {
    "title": TitleForm,
    "swap": DayForm,
    "pick": PickForm,
    "reroll": Form,
    "clear": Form,
}


def calendar(request: StaffRequest) -> HttpResponse:
    today, asked = local_date(), DayForm(request.GET)
    first = today - timedelta(days=PAST_DAYS_SHOWN)
    if asked.is_valid() and 2001 <= asked.cleaned_data["day"].year < 2999:
        first = asked.cleaned_data["day"]
    grid = calendar_from(first, DAYS_SHOWN)
    return render(
        request,
        "calendar",
        _("Calendar"),
        grid=grid,
        gaps=sum(cell.is_gap for cells in grid.values() for cell in cells),
        rulesets=RULESETS.values(),
        running=running_rulesets(),
        today=today,
        first=first,
        earlier=first - timedelta(days=DAYS_SHOWN),
        later=first + timedelta(days=DAYS_SHOWN),
    )


def coming_day(request: StaffRequest, day: date, ruleset: Ruleset) -> HttpResponse:
    challenge = days.challenge_to_change(day, ruleset.id)
    title = challenge.title if challenge else days.title_of(day, ruleset.id)
    state = (challenge and challenge.deal_id, title)
    forms: dict[str, Form] = {"title": TitleForm(initial={"title": title}), "swap": DayForm()}
    if request.method == "POST":
        if (change := request.POST.get("change", "")) not in _DAY_FORMS:
            raise Problem("unknown_change", _("Use one of the buttons on the day's page."))
        form = forms[change] = form_for(request, _DAY_FORMS[change], state)
        if form.is_valid():
            with refusals_on(form):
                message = _change_day(request, change, form, day, ruleset)
                return done(request, message, "coming_day", day, ruleset.id)
        if change not in ("title", "swap"):  # the others are buttons, with no field to show
            report_errors(request, form)
    return render(
        request,
        "coming_day",
        _("{game}, {day}", game=ruleset, day=day),
        day=day,
        ruleset=ruleset,
        challenge=challenge,
        day_title=title,
        state=state,
        is_running=ruleset in running_rulesets(),
        deals=listing(request, pool().filter(ruleset=ruleset.id).exclude(par=None).order_by("-id")),
        forms=forms,
    )


def _change_day(request: StaffRequest, change: str, form: Form, day: date, ruleset: Ruleset) -> str:
    given, by = form.cleaned_data, request.user
    match change:
        case "title":
            days.set_title(day, ruleset, given["title"], by)
            return _("The title is saved.")
        case "swap":
            days.swap_days(ruleset, day, given["day"], by)
            return _("Swapped with {day}.", day=given["day"])
        case "pick":
            challenge = days.schedule_deal(given["deal"], day, by)
            return _("Deal {number} is on the schedule.", number=challenge.deal_id)
        case "reroll":
            days.request_reroll(day, ruleset, by)
            return _("A re-roll has been asked for.")
    days.clear_day(day, ruleset, by)
    return _("The deal is off the schedule.")


def rulesets(request: StaffRequest) -> HttpResponse:
    running = [each.id for each in running_rulesets()]
    form = form_for(request, RulesetsForm, running)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            set_running(form.cleaned_data["running"], request.user)
            set_order(form.cleaned_data["order"], request.user)
            return done(request, _("The rulesets are saved."), "rulesets")
    report_errors(request, form)
    return render(
        request,
        "rulesets",
        _("Rulesets"),
        state=running,  # which is also what is ticked, and never the ticks of a stale page
        button=_("Save"),
        rulesets=[RULESETS[each] for each in ruleset_order()],
        offered=offered_rulesets(),
        is_new=is_new_league(),
    )

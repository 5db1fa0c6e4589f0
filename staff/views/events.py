from django.db.models import Q
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_noop

from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from common.language import translate as _
from common.problems import Forbidden, Problem
from events.editing import can_be_edited
from events.models import Audience, Event, Kind, Status
from games.models import Challenge
from leaderboards.boards.events import event_board
from staff import log
from staff.curation.public_events import (
    CONTROLS,
    control_event,
    edit_public_event,
    make_public_event,
)
from staff.events import all_events, events_for, events_like, with_people
from staff.forms.base import Form
from staff.forms.events import EntrantForm, EventForm, MoreTimeForm
from staff.models import Category
from staff.moderation.actions import available_actions
from staff.roles import Role, has_role
from staff.views.base import PAGE_SIZE, StaffRequest, board_page, done, found, listing, render
from staff.views.forms import form_for, refusals_on, search_text

_TABS = {
    gettext_noop("Public"): Q(audience=Audience.PUBLIC),
    gettext_noop("Private"): Q(kind=Kind.EVENT) & ~Q(audience=Audience.PUBLIC),
    gettext_noop("Races"): Q(kind=Kind.RACE),
}
_CONTROL_FORMS: dict[str, type[Form]] = {
    "extend": MoreTimeForm,
    "remove": EntrantForm,
    "readmit": EntrantForm,
}


def events(request: StaffRequest) -> HttpResponse:
    text, tab = search_text(request), request.GET.get("tab", "")
    tab = tab if tab in _TABS else next(iter(_TABS))
    rows = events_for(request.user)
    rows = events_like(rows, text) if text else rows.filter(_TABS[tab])
    page = listing(request, with_people(rows).prefetch_related("host").order_by("-created_at"))
    empty = _("No event matches.") if text else _("There is none yet.")
    context = {"text": text, "tabs": {each: _(each) for each in _TABS}, "tab": tab, "empty": empty}
    return render(request, "events", _("Events"), events=page, **context)


def new_event(request: StaffRequest) -> HttpResponse:
    form = form_for(request, EventForm)
    if form.is_valid():
        event = make_public_event(request.user, **form.cleaned_data)
        return done(request, _("The event is made."), "event", event.tally.pk)
    context = {"form": form, "button": _("Make the event"), "back": reverse("admin:events")}
    return render(request, "new_event", _("New public event"), **context)


def edit_event(request: StaffRequest, number: int) -> HttpResponse:
    event = found(all_events().filter(audience=Audience.PUBLIC), "public event", tally=number)
    state = {name: getattr(event, name) for name in EventForm.base_fields}
    form = form_for(request, EventForm, state, **state)
    if form.is_valid():
        with refusals_on(form):
            summary = edit_public_event(event, request.user, **form.cleaned_data)
            return done(request, f"{summary}.", "event", number)
    context = {"form": form, "button": _("Save"), "back": reverse("admin:event", args=[number])}
    return render(
        request,
        "new_event",
        _("Edit event {number}", number=number),
        state=state,
        event=event,
        **context,
    )


def event(request: StaffRequest, number: int) -> HttpResponse:
    viewer = request.user
    rows = with_people(events_for(viewer)).select_related("host", "group")
    event = found(rows, "event", tally=number)
    may_run = event.audience == Audience.PUBLIC and has_role(viewer, Role.CURATOR)
    is_moderator = has_role(viewer, Role.MODERATOR)
    state = (event.has_opened, event.is_cancelled, event.closes_at, event.repeats_weekly)
    name = request.POST.get("control", "")
    form = form_for(request, _CONTROL_FORMS.get(name, Form), state)
    if request.method == "POST":
        if not may_run:
            raise Forbidden("no_role", _("These controls are for curators, on public events."))
        if name not in CONTROLS:
            raise Problem("unknown_change", _("Use one of the buttons on the event's page."))
    if form.is_valid():
        with refusals_on(form):
            summary = control_event(event, CONTROLS[name], viewer, **form.cleaned_data)
            return done(request, f"{summary}.", "event", number)
    action_types = available_actions(Category.EVENT, event, viewer) if is_moderator else []
    history = log.actions_for(viewer).filter(category__in=[Category.SCHEDULE, Category.EVENT])
    return render(
        request,
        "event",
        _("Event {number}, {name}", number=number, name=event.name),
        event=event,
        form=form,
        state=state,
        has_controls=may_run and event.status not in (Status.CLOSED, Status.CANCELLED),
        can_be_edited=can_be_edited(event),
        removed=event.entrants.filter(is_removed=True).select_related("player")[:PAGE_SIZE],
        # Whoever runs the event has a Cancel among its controls.
        action_types=[each for each in action_types if not (may_run and each.is_harsh)],
        rounds=_rounds(event),
        page=is_moderator and board_page(request, event_board(event)),
        actions=history.filter(subject_id=number),
    )


def _rounds(event: Event) -> list[tuple[Ruleset, Challenge | None]]:
    """Each round's ruleset and, once it has opened, its challenge."""
    opened = {each.round: each for each in event.rounds.opened().select_related("deal")}
    return [(RULESETS[each], opened.get(number)) for number, each in enumerate(event.rulesets, 1)]

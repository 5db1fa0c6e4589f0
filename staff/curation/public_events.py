"""Making and running the events that everyone sees, with an entry in the log for each step.

They have no host, so nothing is done to one but here, by whoever is a curator at the time.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from common.language import translate as _
from common.language import translate_lazy
from common.problems import Forbidden
from events import administration, editing, hosting
from events.entrants import set_removed
from events.models import Audience, Event
from leaderboards.ranking.locks import locked_event
from players.models import Player
from staff import log
from staff.models import Category


class Control(NamedTuple):
    do: Callable[..., None]
    done: StrOrPromise  # as the log puts it


def _set_removed(event: Event, entrant: Player, is_removed: bool) -> None:
    """Once it has closed, its result changes only by a moderator's void or ban."""
    with locked_event(event.pk) as event:
        hosting.require_not_over(event)
        set_removed(event, entrant.pk, is_removed)


CONTROLS = {
    "start": Control(hosting.start_event, translate_lazy("Started event {event}")),
    "end": Control(hosting.end_event, translate_lazy("Ended event {event}")),
    "extend": Control(hosting.add_time, translate_lazy("Added {minutes} min to event {event}")),
    "cancel": Control(hosting.cancel_event, translate_lazy("Cancelled event {event}")),
    "stop-repeating": Control(
        administration.stop_repeating, translate_lazy("Stopped repeating event {event}")
    ),
    "lock": Control(
        partial(hosting.set_locked, is_locked=True), translate_lazy("Locked entry to event {event}")
    ),
    "unlock": Control(
        partial(hosting.set_locked, is_locked=False),
        translate_lazy("Unlocked entry to event {event}"),
    ),
    "remove": Control(
        partial(_set_removed, is_removed=True),
        translate_lazy("Removed an entrant from event {event}"),
    ),
    "readmit": Control(
        partial(_set_removed, is_removed=False),
        translate_lazy("Readmitted an entrant to event {event}"),
    ),
}
_LABELS = {
    "name": pgettext_lazy("of a thing", "name"),
    "rulesets": translate_lazy("rounds"),
    "difficulty": translate_lazy("difficulty"),
    "opens_at": translate_lazy("start"),
    "repeats_weekly": translate_lazy("repeating"),
    "minutes": translate_lazy("length"),
    "player_minutes": translate_lazy("own clock"),
    "tie_break": translate_lazy("tie-break"),
    "allows_bots": translate_lazy("entry of bots"),
}


@transaction.atomic
def make_public_event(by: Player, name: str, **settings: Any) -> Event:
    event = hosting.create_event(name, audience=Audience.PUBLIC, **settings)
    _record(by, translate_lazy("Made event {event}"), event)
    return event


@transaction.atomic
def edit_public_event(event: Event, by: Player, **settings: Any) -> str:
    if not (changed := editing.edit_event(event, **settings)):
        return _("Nothing was changed")
    labels = [_LABELS.get(field, field) for field in changed]
    return _record(
        by, translate_lazy("Changed the {fields} of event {event}"), event, fields=labels
    )


@transaction.atomic
def control_event(event: Event, control: Control, by: Player, **details: Any) -> str:
    if details.get("entrant") == by:
        raise Forbidden("own_entry", _("You cannot remove or readmit yourself. Ask a colleague."))
    control.do(event, **details)
    return _record(by, control.done, event, **details)


def _record(by: Player, done: StrOrPromise, event: Event, **details: Any) -> str:
    number, player = event.tally.pk, details.get("entrant")
    summary = translate_lazy(done, event=number, **details)
    return str(log.record(by, Category.SCHEDULE, summary, subject_id=number, player=player))

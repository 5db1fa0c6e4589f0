"""Making and running the events that everyone sees, with an entry in the log for each step.

They have no host, so nothing is done to one but here, by whoever is a curator at the time.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction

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
    done: str  # as the log puts it


def _set_removed(event: Event, entrant: Player, is_removed: bool) -> None:
    """Once it has closed, its result changes only by a moderator's void or ban."""
    with locked_event(event.pk) as event:
        hosting.require_not_over(event)
        set_removed(event, entrant.pk, is_removed)


CONTROLS = {
    "start": Control(hosting.start_event, "Started"),
    "end": Control(hosting.end_event, "Ended"),
    "extend": Control(hosting.add_time, "Added {minutes} min to"),
    "cancel": Control(hosting.cancel_event, "Cancelled"),
    "stop-repeating": Control(administration.stop_repeating, "Stopped repeating"),
    "lock": Control(partial(hosting.set_locked, is_locked=True), "Locked entry to"),
    "unlock": Control(partial(hosting.set_locked, is_locked=False), "Unlocked entry to"),
    "remove": Control(partial(_set_removed, is_removed=True), "Removed an entrant from"),
    "readmit": Control(partial(_set_removed, is_removed=False), "Readmitted an entrant to"),
}
_LABELS = {
    "rulesets": "rounds",
    "opens_at": "start",
    "repeats_weekly": "repeating",
    "minutes": "length",
    "player_minutes": "own clock",
    "tie_break": "tie-break",
    "allows_bots": "entry of bots",
}


@transaction.atomic
def make_public_event(by: Player, name: str, **settings: Any) -> Event:
    event = hosting.create_event(name, audience=Audience.PUBLIC, **settings)
    _record(by, "Made", event)
    return event


@transaction.atomic
def edit_public_event(event: Event, by: Player, **settings: Any) -> str:
    if not (changed := editing.edit_event(event, **settings)):
        return "Nothing was changed"
    labels = ", ".join(_LABELS.get(field, field) for field in changed)
    return _record(by, f"Changed the {labels} of", event)


@transaction.atomic
def control_event(event: Event, control: Control, by: Player, **details: Any) -> str:
    if (entrant := details.get("entrant")) == by:
        raise Forbidden("own_entry", "You cannot remove or readmit yourself. Ask a colleague.")
    control.do(event, **details)
    return _record(by, control.done.format(**details), event, entrant)


def _record(by: Player, done: str, event: Event, player: Player | None = None) -> str:
    number = event.tally.pk
    summary = f"{done} event {number}"
    return log.record(by, Category.SCHEDULE, summary, subject_id=number, player=player).summary

"""Making and running the events that everyone sees, with an entry in the log for each step."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db import transaction

from events import administration, hosting
from events.models import Audience, Event
from players.models import Player
from staff import log
from staff.models import Topic


class Control(NamedTuple):
    do: Callable[..., None]
    done: str  # as the log puts it


CONTROLS = {
    "start": Control(hosting.start_event, "Started"),
    "end": Control(hosting.end_event, "Ended"),
    "extend": Control(hosting.add_time, "Added {minutes} min to"),
    "cancel": Control(hosting.cancel_event, "Cancelled"),
    "stop-repeating": Control(administration.stop_repeating, "Stopped repeating"),
}


@transaction.atomic
def make_public_event(by: Player, name: str, **settings: Any) -> Event:
    event = hosting.create_event(name, host=by, audience=Audience.PUBLIC, **settings)
    _record(by, "Made", event)
    return event


@transaction.atomic
def control_event(event: Event, control: Control, by: Player, **details: int) -> str:
    control.do(event, **details)
    return _record(by, control.done.format(**details), event)


def _record(by: Player, done: str, event: Event) -> str:
    number = event.tally.pk
    return log.record(by, Topic.SCHEDULE, f"{done} event {number}", subject_id=number).summary

"""When an event is open. Its rounds carry the same times, since those are what play obeys."""

from datetime import UTC, datetime, timedelta

from events.models import Event
from league.settings import local_date

COUNTDOWN = timedelta(seconds=3)

# A challenge must have times. A round has these until its event is both dealt and started.
_NEVER = datetime(9000, 1, 1, tzinfo=UTC)
UNSCHEDULED = {
    "date": _NEVER.date(),
    "opens_at": _NEVER,
    "ends_at": _NEVER + timedelta(days=1),
    "closes_at": _NEVER + timedelta(days=1),
}


def set_window(event: Event, opens_at: datetime | None, closes_at: datetime | None = None) -> None:
    """Inside `changing`. By default it closes after its length. There is no grace period."""
    event.opens_at = opens_at
    event.closes_at = opens_at and (closes_at or opens_at + timedelta(minutes=event.minutes))
    event.save(update_fields=["opens_at", "closes_at", "minutes"])
    if not (opens_at and event.is_ready):
        event.rounds.update(**UNSCHEDULED)
        return
    event.rounds.unopened().update(date=local_date(opens_at))
    event.rounds.update(opens_at=opens_at, ends_at=event.closes_at, closes_at=event.closes_at)

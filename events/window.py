"""When an event is open. Its rounds carry the same times, since those are what play obeys."""

from datetime import UTC, datetime, timedelta

from django.db.models import F

from events.models import Event
from games.models import Attempt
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
    """Inside `locked_event`. By default it closes after its length. There is no grace period."""
    event.opens_at = opens_at
    event.closes_at = opens_at and (closes_at or opens_at + timedelta(minutes=event.total_minutes))
    event.save(update_fields=["opens_at", "closes_at"])
    if not (opens_at and event.is_ready):
        event.rounds.update(**UNSCHEDULED)
        return
    event.rounds.unopened().update(date=local_date(opens_at))
    event.rounds.update(opens_at=opens_at, ends_at=event.closes_at, closes_at=event.closes_at)


def lengthen(event: Event, minutes: int) -> None:
    """Inside `locked_event`. Each player's clock gains as much as the window, unless they left."""
    event.added_minutes += minutes
    event.save(update_fields=["added_minutes"])
    set_window(event, event.opens_at)
    if event.player_minutes:
        later = F("deadline") + timedelta(minutes=minutes)
        staying = event.entrants.filter(has_left=False)
        staying.update(deadline=later)
        games = Attempt.objects.filter(challenge__in=event.rounds, ranked=True, finished=False)
        games.filter(player__in=staying.values("player")).update(deadline=later)

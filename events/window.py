"""When an event is open. Its rounds carry the same times, since those are what play obeys."""

from datetime import datetime, timedelta

from django.db.models import F

from events.models import Event
from league.settings import local_date

COUNTDOWN = timedelta(seconds=3)


def set_window(event: Event, opens_at: datetime | None, closes_at: datetime | None = None) -> None:
    """Inside `locked_event`. By default it closes after its length. There is no grace period."""
    event.opens_at = opens_at
    event.closes_at = opens_at and (closes_at or opens_at + timedelta(minutes=event.total_minutes))
    event.save(update_fields=["opens_at", "closes_at"])
    if not (opens_at and event.is_ready):
        event.rounds.update(date=None, opens_at=None, ends_at=None, closes_at=None)
        return
    times = {"opens_at": opens_at, "ends_at": event.closes_at, "closes_at": event.closes_at}
    event.rounds.unopened().update(date=local_date(opens_at), **times)
    event.rounds.update(**times)  # one that has opened keeps its date, whatever the zone is now


def lengthen(event: Event, minutes: int) -> None:
    """Inside `locked_event`. Each player's clock gains as much as the window, unless they left."""
    event.added_minutes += minutes
    event.save(update_fields=["added_minutes"])
    set_window(event, event.opens_at)
    if event.player_minutes:
        later = F("deadline") + timedelta(minutes=minutes)
        staying = event.entrants.filter(has_left=False)
        staying.update(deadline=later)
        event.games_under_way.filter(player__in=staying.values("player")).update(deadline=later)

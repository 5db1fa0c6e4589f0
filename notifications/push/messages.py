"""What a notification says. It is worded as it is sent, so no name or stale news waits in a row."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from events.models import Entrant, Event, Status
from games.challenges import todays_challenges
from leaderboards.models import Submission
from notifications.models import Subscription

_TAKING_PART = {"has_left": False, "is_removed": False}


class Message(NamedTuple):
    path: str  # of the page that it opens
    text: str


def reminder(about: str, to: Subscription) -> Message | None:
    deals = [each for each in todays_challenges() if not each.has_ended]
    played = Submission.objects.filter(player=to.token.player, challenge__in=deals, ranked=True)
    if not deals or played.exists():
        return None
    return Message("/", _("You have not played today's deals yet."))


def event_starting(about: str, to: Subscription) -> Message | None:
    event = Event.objects.visible_to(to.token.player).filter(pk=about.partition(" ")[0]).first()
    if not (event and event.opens_at and about == start_of(event)):
        return None
    if event.status in (Status.CLOSED, Status.CANCELLED):
        return None
    entry = Entrant.objects.filter(event=event, player=to.token.player, **_TAKING_PART)
    if not (event.host_id == to.token.player_id or entry.exists()):
        return None
    path, name = f"/events/{event.pk}", event.name
    if event.has_opened:
        return Message(path, _("“{name}” has started.").format(name=name))
    time = f"{event.opens_at.astimezone(ZoneInfo(to.time_zone)):%H:%M}"
    return Message(path, _("“{name}” starts at {time}.").format(name=name, time=time))


def start_of(event: Event) -> str:
    """With the time, so that an event which is moved is announced again."""
    return f"{event.pk} {event.opens_at:%Y-%m-%dT%H:%M}"


def players_of(event: Event) -> set[int]:
    """Its entrants, and its host if it starts by itself."""
    entrants = Entrant.objects.filter(event=event, **_TAKING_PART)
    host = event.host_id if event.planned_at else None
    return {each for each in [host, *entrants.values_list("player", flat=True)] if each}

"""What a notification says. It is worded as it is sent, so no name or stale news waits in a row."""

from collections.abc import Callable
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import F, Q, QuerySet
from django.utils.formats import localize

from common.language import translate as _
from events.models import Entrant, Event, Status
from games.challenges import todays_challenges
from leaderboards.models import Submission
from leaderboards.ranking.periods import week_of
from matches.describing import describe_matches
from matches.models import Cup, Match, MatchStatus, Seat
from notifications.models import Subscription
from players.models import Player

_TAKING_PART = {"has_left": False, "is_removed": False}


class Message(NamedTuple):
    path: str  # of the page that it opens
    text: str


def reminder(about: str, to: Subscription) -> Message | None:
    deals = [each for each in todays_challenges() if not each.has_ended]
    played = Submission.objects.filter(player=to.token.player, challenge__in=deals, ranked=True)
    if all(each.is_void for each in deals) or played.exists():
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
        return Message(path, _("“{name}” has started.", name=name))
    time = f"{event.opens_at.astimezone(ZoneInfo(to.time_zone)):%H:%M}"
    return Message(path, _("“{name}” starts at {time}.", name=name, time=time))


def start_of(event: Event) -> str:
    """With the time, so that an event which is moved is announced again."""
    return f"{event.pk} {event.opens_at:%Y-%m-%dT%H:%M}"


def players_of(event: Event) -> set[int]:
    """Its entrants, and its host if it starts by itself."""
    entrants = Entrant.objects.filter(event=event, **_TAKING_PART)
    host = event.host_id if event.planned_at else None
    return {each for each in [host, *entrants.values_list("player", flat=True)] if each}


def duel_answered(about: str, to: Subscription) -> Message | None:
    me = to.token.player_id
    if not (match := Match.objects.of(me).filter(pk=about, status=MatchStatus.DECIDED).first()):
        return None
    scores = dict(zip(match.player_ids, (match.first_score, match.second_score), strict=True))
    mine = scores.pop(me)
    [(rival_id, theirs)] = scores.items()
    rival = Player.objects.filter(pk=rival_id).first()
    if not (rival and rival.is_listed) or mine is None or theirs is None:
        return None
    if mine == theirs:
        words = _("{rival} answered your duel. A draw: {mine} to {theirs}.")
    elif mine < theirs:
        words = _("{rival} answered your duel. You won: {mine} to {theirs}.")
    else:
        words = _("{rival} answered your duel. You lost: {mine} to {theirs}.")
    return Message(f"/duels/{match.pk}", words.format(rival=rival.name, mine=mine, theirs=theirs))


def match_decided(about: str, to: Subscription) -> Message | None:
    """Not in the cup of a group that they have left, whose page is closed to them."""
    me = to.token.player
    has_page = Q(cup=None) | Q(cup__in=Cup.objects.visible_to(me))
    decided = Match.objects.filter(has_page, status=MatchStatus.DECIDED)
    if not (match := decided.filter(pk=int(about.partition(" ")[0])).first()):
        return None
    sides = describe_matches([match], me)[0]["sides"]
    mine, theirs = sides if match.first_id == me.pk else reversed(sides)
    score = f"{localize(mine['points'])}–{localize(theirs['points'])}"
    path = f"/cups/{match.cup_id}" if match.cup_id else f"/division?week={week_of(match.day)}"
    if mine["won"]:
        return Message(path, _("You won your match, {score}.", score=score))
    if theirs["won"]:
        return Message(path, _("You lost your match, {score}.", score=score))
    return Message(path, _("Your match was a draw, {score}.", score=score))


def promoted(about: str, to: Subscription) -> Message | None:
    """It names no division, since the next draw decides that."""
    if not (seat := promoted_seats(int(about)).filter(player=to.token.player).first()):
        return None
    path = f"/division?week={week_of(seat.monday)}"
    return Message(path, _("You have been promoted!"))


def promoted_seats(division_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(division=division_id, next_tier__lt=F("division__tier"))


# The kinds that a player can switch on. Each is given what it is about and for whom, and gives None
# if there is no longer anything to tell them.
KINDS: dict[str, Callable[[str, Subscription], Message | None]] = {
    "reminder": reminder,
    "event": event_starting,
    "duel": duel_answered,
    "match": match_decided,
    "promotion": promoted,
}

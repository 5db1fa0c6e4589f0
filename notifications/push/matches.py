"""Telling players that their match is decided, or that they were promoted."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils.formats import localize
from django.utils.translation import gettext_lazy as _

from leaderboards.ranking.periods import week_of
from league.models import FeedEntry
from matches.describing import describe_matches
from matches.models import Kind, Match, MatchStatus, Seat
from notifications.models import Subscription
from notifications.push.messages import Message
from notifications.push.outbox import notify

NEWS_FOR = timedelta(days=1)
# By whether I won, and whether my rival did.
_OUTCOMES = {
    (True, False): _("You won your match, {score}."),
    (False, True): _("You lost your match, {score}."),
    (False, False): _("Your match was a draw, {score}."),
}


def on_match_decided(entry: FeedEntry) -> None:
    """With the entry's id, so that a match which is decided afresh is announced again."""
    if match := Match.objects.exclude(kind=Kind.DUEL).filter(pk=entry.about["match"]).first():
        notify("match", f"{match.pk} {entry.pk}", match.player_ids, entry.at + NEWS_FOR)


def match_decided(about: str, to: Subscription) -> Message | None:
    me = to.token.player
    decided = Match.objects.visible_to(me).filter(status=MatchStatus.DECIDED)
    if not (match := decided.filter(pk=int(about.partition(" ")[0])).first()):
        return None
    sides = describe_matches([match], me)[0]["sides"]
    mine, theirs = sides if match.first_id == me.pk else reversed(sides)
    score = f"{localize(mine['points'])}–{localize(theirs['points'])}"
    path = f"/cups/{match.cup_id}" if match.cup_id else f"/division?week={week_of(match.day)}"
    return Message(path, _OUTCOMES[mine["won"], theirs["won"]].format(score=score))


def _promoted(division_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(division=division_id, next_tier__lt=F("division__tier"))


def on_division_ended(entry: FeedEntry) -> None:
    players = _promoted(entry.about["division"]).values_list("player", flat=True)
    notify("promotion", str(entry.about["division"]), list(players), entry.at + NEWS_FOR)


def promoted(about: str, to: Subscription) -> Message | None:
    """It names no division, since the next draw decides that."""
    if not (seat := _promoted(int(about)).filter(player=to.token.player).first()):
        return None
    path = f"/division?week={week_of(seat.monday)}"
    return Message(path, str(_("You have been promoted!")))

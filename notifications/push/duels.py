"""Telling whoever played first that their duel has been answered."""

from django.utils.translation import gettext as _

from league.models import FeedEntry
from matches.duels.models import DuelSide
from matches.models import Match, MatchStatus, Side
from notifications.models import Subscription
from notifications.push.matches import NEWS_FOR
from notifications.push.messages import Message
from notifications.push.outbox import notify
from players.models import Player


def on_duel_decided(entry: FeedEntry) -> None:
    """The one who made the link; or in a rematch, whichever finished first."""
    played = DuelSide.objects.filter(duel__match=entry.about["match"], result__isnull=False)
    sides = list(played.select_related("duel__match").order_by("result__submitted_at"))
    if len(sides) == len(Side):
        duel = sides[0].duel
        waiting = duel.match.first_id if duel.link_id else sides[0].player_id
        notify("duel", str(duel.match_id), [waiting], entry.at + NEWS_FOR)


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

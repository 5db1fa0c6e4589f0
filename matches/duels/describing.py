"""A duel as one of its two players sees it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import TypedDict

from django.db.models import Count, QuerySet

from common.db.prepared import Prepared
from common.problems import or_not_found
from leaderboards.models import Submission
from league.settings import local_date
from matches.describing import MatchJson, describe_matches
from matches.duels.models import DuelSide
from matches.models import MatchStatus, Side
from players.models import Player

ON_TODAY = 3
NEWS_FOR = timedelta(days=2)


class TallyJson(TypedDict):
    won: int
    lost: int
    drawn: int


class DuelJson(MatchJson):
    """`tally` is mine against this rival, and `rematch` the id of the match that follows.

    `rival_submission` is null until both have finished, and cannot be read before `sealed_until`.
    """

    ruleset: str
    challenge: str | None
    date: date | None
    ends_at: datetime
    my_turn: bool
    submission: int | None
    rival_submission: int | None
    sealed_until: datetime | None
    in_tally: bool
    tally: TallyJson
    rematch: int | None


def sides_of(player: Player | int) -> QuerySet[DuelSide]:
    return DuelSide.objects.filter(player=player).select_related(
        "attempt", "deal", "duel__match", "duel__challenge", "duel__rematch"
    )


def find_side(player: Player, match_id: int) -> DuelSide:
    return or_not_found(sides_of(player).filter(duel__match=match_id).first(), "duel")


@Prepared
def duelled_deal(player_id: int, submission_id: int) -> QuerySet[DuelSide, tuple[int]]:
    """The deal of this result of theirs, if they have a duel on it."""
    game = Submission.objects.filter(pk=submission_id, player=player_id)
    sides = DuelSide.objects.filter(player=player_id, deal__in=game.values("deal"))
    return sides.values_list("deal")[:1]


@Prepared
def _latest_sides(player_id: int) -> QuerySet[DuelSide]:
    return sides_of(player_id).order_by("-id")[:ON_TODAY]


def duels_today(player: Player) -> list[DuelJson]:
    """Those that wait for the player, and then the latest."""
    if not (latest := _latest_sides(player.pk)):
        return []
    unplayed = sides_of(player).filter(result=None, duel__match__status=MatchStatus.OPEN)
    waiting = unplayed.order_by("-id")[:ON_TODAY]
    news = [each for each in latest if each.duel.match.day >= local_date() - NEWS_FOR]
    return describe_duels(list(dict.fromkeys([*waiting, *news]))[:ON_TODAY], player)


def describe_duels(sides: Sequence[DuelSide], viewer: Player) -> list[DuelJson]:
    if not sides:
        return []
    matches = describe_matches([side.duel.match for side in sides], viewer)
    tallies = _tallies(viewer, {side.rival_id for side in sides})
    rivals = DuelSide.objects.filter(
        duel__in=[side.duel_id for side in sides if side.result_id],
        player__is_hidden=False,
        player__is_banned=False,
    )
    their_results = dict(rivals.exclude(player=viewer).values_list("duel", "result"))

    def describe(side: DuelSide, match: MatchJson) -> DuelJson:
        duel, daily = side.duel, side.duel.challenge
        has_finished = bool(side.result_id or (side.attempt and side.attempt.finished))
        return {
            **match,
            "ruleset": side.deal.ruleset,
            "challenge": daily.slug if daily else None,
            "date": daily.date if daily else None,
            "ends_at": duel.ends_at,
            "my_turn": duel.match.status == MatchStatus.OPEN and not has_finished,
            "submission": side.result_id,
            "rival_submission": their_results.get(duel.pk),
            "sealed_until": daily.closes_at if daily and not daily.has_closed else None,
            "in_tally": duel.in_tally,
            "tally": tallies[side.rival_id],
            "rematch": duel.rematch.match_id if duel.rematch else None,
        }

    return list(map(describe, sides, matches))


def _tallies(player: Player, rivals: set[int]) -> dict[int, TallyJson]:
    counted = player.duel_sides.filter(
        rival__in=rivals, duel__in_tally=True, duel__match__status=MatchStatus.DECIDED
    )
    outcomes = counted.values_list("rival", "duel__match__first", "duel__match__winning_side")
    tallies: dict[int, TallyJson] = defaultdict(lambda: TallyJson(won=0, lost=0, drawn=0))
    for rival, first, winning_side, matches in outcomes.annotate(Count("id")):
        if winning_side is None:
            tallies[rival]["drawn"] += matches
        elif (winning_side == Side.FIRST) == (first == player.pk):
            tallies[rival]["won"] += matches
        else:
            tallies[rival]["lost"] += matches
    return tallies

"""The first three places of many boards, in as many statements as one would take."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from operator import itemgetter
from typing import Any, TypedDict
from uuid import UUID

from django.db.models import OuterRef, Subquery, Sum

from common.db.unions import among
from common.deleted import player_or_deleted
from events.models import NEVER_MOVED, Entrant, Event
from games.models import Challenge
from leaderboards.models import Division, Standing, Table
from leaderboards.ranking.events import COUNTS, as_points, scores_of
from leaderboards.ranking.periods import OVERALL
from leaderboards.ranking.rank_counts import STANDINGS, RankCounts
from leaderboards.ranking.ranks import with_ranks
from players.models import Player

MOST_LISTED = 10  # more than three may share three places


class Podium(TypedDict):
    podium: list[dict[str, Any]]
    podium_more: int  # who share the last place that is listed


def period_podiums(periods: Collection[str]) -> dict[str, tuple[Podium, int]]:
    """Those of the people's overall standings, each with how many are in them."""
    tables = Table.objects.filter(period__in=periods, scope=OVERALL, division=Division.PEOPLE)
    best = Standing.objects.order_by("-points", "-player_id")
    tops = among(best, (best.filter(table=each).values("pk")[:MOST_LISTED] for each in tables))
    name = Subquery(Player.objects.filter(pk=OuterRef("player")).values("name"))
    leaders = defaultdict(list)
    for each in tops.annotate(name=name):
        player = player_or_deleted(None if each.is_kept else each.player_id, each.name)
        row = {"points": each.points, "games": each.games, "player": player}
        leaders[each.table_id].append((each.points, row))
    podiums = _podiums(leaders, STANDINGS)
    found = {each.period: (podiums[each.pk], each.players) for each in tables}
    return {period: found.get(period, (_empty(), 0)) for period in periods}


def podium_of(period: str) -> tuple[Podium, int]:
    return period_podiums([period])[period]


def event_podiums(events: Collection[Event]) -> dict[UUID, Podium]:
    """Nobody is on one who never moved, and a cancelled event's is empty."""
    held = {event.pk: event for event in events if not event.is_cancelled}
    rounds = Challenge.objects.opened().filter(event__in=held)
    pars = dict(rounds.values_list("event").annotate(Sum("deal__par")))
    best = Entrant.objects.filter(total__lt=NEVER_MOVED).order_by("total", "tie", "id")
    tops = among(best, (best.filter(event=pk).values("pk")[:MOST_LISTED] for pk in held))
    leaders = defaultdict(list)
    for each in tops.select_related("player"):
        event, player = held[each.event_id], each.player
        row = {
            "player": player_or_deleted(each.player_id, player.name if player else ""),
            "over_par": sum(scores_of(event.rulesets, each.results)) - pars.get(event.pk, 0),
            "bot": each.is_bot,
            "house": bool(player and player.is_house),
        }
        leaders[event.tally.pk].append((as_points(each.total or 0, each.tie), row))
    podiums = _podiums(leaders, COUNTS)
    return {event.pk: podiums[event.tally.pk] for event in events}


def _podiums(
    leaders: Mapping[int, Iterable[tuple[int, dict[str, Any]]]], counts: RankCounts
) -> dict[int, Podium]:
    """Given each board's best rows, with the points by which `counts` knows them."""
    podiums: dict[int, Podium] = defaultdict(_empty)
    just_behind = {}  # of each full podium
    for board, best in leaders.items():
        rows = podiums[board]["podium"]
        for rank, (points, row) in with_ranks(best, itemgetter(0)):
            if rank <= 3:
                rows.append({"rank": rank, **row})
                if len(rows) == MOST_LISTED:
                    just_behind[board] = points - 1
    for board, ahead in counts.ahead_on_each(just_behind).items():
        podiums[board]["podium_more"] = ahead - MOST_LISTED
    return podiums


def _empty() -> Podium:
    return {"podium": [], "podium_more": 0}

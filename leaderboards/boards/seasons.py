"""Reading seasons, and the top of any standings."""

from datetime import date
from typing import Any, TypedDict

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.expressions import RawSQL

from common.problems import NotFound
from games.models import Challenge
from leaderboards.boards.base import BaseBoard
from leaderboards.boards.paging import top_page
from leaderboards.boards.standings import standings
from leaderboards.models import Division, Recount, Season, StandingsChange, Status, Submission
from leaderboards.ranking.periods import OVERALL, TableKey
from leaderboards.ranking.seasons import known_periods
from league.settings import local_date

_MOST_ON_A_PODIUM = 10
# The challenges with a ranked game under way. It takes one index seek each, however many play.
_BEING_PLAYED = """
    WITH RECURSIVE played (id) AS (
        SELECT CAST(0 AS BIGINT) UNION ALL
        SELECT (SELECT MIN(challenge_id) FROM games_attempt
                WHERE ranked AND NOT finished AND challenge_id > played.id)
        FROM played WHERE id IS NOT NULL
    ) SELECT id FROM played
"""


class Podium(TypedDict):
    podium: list[dict[str, Any]]
    podium_more: int  # who share the last place that is listed


def seasons_in_order() -> list[Season]:
    """The earliest first."""
    return sorted(known_periods().seasons.values(), key=lambda each: (each.first_day, each.pk))


def find_season(period: str) -> Season:
    """By its period. Plain `season` is the latest begun of those under way, or the last to end."""
    season = known_periods().seasons.get(period)
    if period == "season":
        today = local_date()
        begun = [each for each in reversed(seasons_in_order()) if each.first_day <= today]
        season = max(begun, key=lambda each: min(each.last_day, today), default=None)
    if not season:
        raise NotFound("season")
    return season


def unsettled_days() -> set[date]:
    """Those with a ranked daily game that the standings have yet to count."""
    waiting: list[QuerySet[Any]] = [
        Submission.objects.filter(ranked=True, status=Status.PENDING, due_at__isnull=False),
        StandingsChange.objects.all(),
        Recount.objects.filter(reverify=False),
    ]
    # One statement, so that a game cannot slip from one stage to the next unseen.
    # A join would let SQLite start from every daily.
    day = Subquery(Challenge.objects.daily().filter(pk=OuterRef("challenge")).values("date"))
    played = Challenge.objects.filter(pk__in=RawSQL(_BEING_PLAYED, ()), is_void=False, round=None)
    days = played.values_list("date", flat=True)
    return set(days.union(*(rows.values_list(day, flat=True) for rows in waiting))) - {None}


def podium(board: BaseBoard) -> Podium:
    """The first three places, which more than three may share."""
    page = top_page(board, _MOST_ON_A_PODIUM)
    rows = [row for row in page.rows if row["rank"] <= 3]
    if not page.next or len(rows) < len(page.rows):
        return {"podium": rows, "podium_more": 0}
    ahead, level = board.place(page.next.key)
    return {"podium": rows, "podium_more": ahead + level - len(rows)}


def podium_of(period: str) -> tuple[Podium, int]:
    """That of the people's overall standings, and how many are in those."""
    board, _ = standings(TableKey(period, OVERALL, Division.PEOPLE.value), None)
    return podium(board), board.count

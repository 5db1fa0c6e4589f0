"""Reading seasons, and the top of any standings."""

from typing import Any

from common.problems import NotFound
from leaderboards.boards.base import BaseBoard
from leaderboards.boards.paging import top_page
from leaderboards.boards.standings import standings
from leaderboards.models import Division, Season
from leaderboards.ranking.periods import OVERALL, TableKey
from leaderboards.ranking.seasons import known_periods
from league.settings import local_date

_MOST_ON_A_PODIUM = 10


def seasons_in_order() -> list[Season]:
    """The earliest first."""
    return sorted(known_periods().seasons.values(), key=lambda each: (each.first_day, each.pk))


def find_season(period: str) -> Season:
    """By its period; or for plain `season`, the latest that has begun."""
    season = known_periods().seasons.get(period)
    if period == "season":
        begun = [each for each in seasons_in_order() if each.first_day <= local_date()]
        season = begun[-1] if begun else None
    if not season:
        raise NotFound("season")
    return season


def podium(board: BaseBoard) -> list[dict[str, Any]]:
    """The first three places, which more than three may share."""
    return [row for row in top_page(board, _MOST_ON_A_PODIUM).rows if row["rank"] <= 3]


def podium_of(period: str) -> tuple[list[dict[str, Any]], int]:
    """That of the people's overall standings, and how many are in those."""
    board, _ = standings(TableKey(period, OVERALL, Division.PEOPLE.value), None)
    return podium(board), board.count

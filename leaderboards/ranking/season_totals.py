"""What players' games add up to in a season, by its choice of rulesets, weekdays and best days."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from heapq import nlargest
from typing import TypeAlias, TypeVar

from leaderboards.models import Season
from leaderboards.ranking.periods import TableKey, season_counts, tables_of, week_of

# Player, day, ruleset, division, points, and 1 to add the game or -1 to take it back.
Game: TypeAlias = tuple[int, date, str, str, int, int]
# By table and player: the points and the games.
Totals: TypeAlias = dict[TableKey, dict[int, tuple[int, int]]]

_Key = TypeVar("_Key")


def add_games(sums: dict[_Key, tuple[int, int]], key: _Key, points: int, games: int) -> None:
    points_so_far, games_so_far = sums.get(key, (0, 0))
    sums[key] = points_so_far + points, games_so_far + games


def season_totals(season: Season, games: Iterable[Game]) -> Totals:
    """Given all of a player's games in a week, or none. Each table picks its own best days."""
    weeks: defaultdict[tuple[TableKey, int, str], dict[date, tuple[int, int]]] = defaultdict(dict)
    for player, day, ruleset, division, points, sign in games:
        if season_counts(season, day, ruleset):
            for table in tables_of((season.period,), ruleset, division):
                add_games(weeks[table, player, week_of(day)], day, sign * points, sign)
    totals: Totals = defaultdict(dict)
    for (table, player, _), days in weeks.items():
        for points, played in nlargest(season.best_days or 7, days.values()):
            add_games(totals[table], player, points, played)
    return totals

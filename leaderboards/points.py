"""Points, the periods that they add up in, and the slots in which players are counted by points."""

from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

ALL_TIME = "all"
OVERALL = "overall"


def points_for(score: int, par: int) -> int:
    """100 at par, a tenth less for each stack or card beyond it, and at least 1."""
    return max(1, round(100 * 0.9 ** max(0, score - par)))


class TableKey(NamedTuple):
    period: str
    scope: str
    division: str


def week_of(day: date) -> str:
    year, week, _ = day.isocalendar()
    return f"{year:04}-W{week:02}"


def month_of(day: date) -> str:
    return day.isoformat()[:7]


def days_of(period: str) -> tuple[date, date]:
    """The first and the last day. Raises `ValueError` if there is no such period."""
    if period == ALL_TIME:
        return date.min, date.max
    if "W" in period:
        return date.fromisoformat(f"{period}-1"), date.fromisoformat(f"{period}-7")
    first = date.fromisoformat(f"{period}-01")
    return first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)


@lru_cache(maxsize=1024)
def tables_fed_by(day: date, ruleset: str, division: str) -> tuple[TableKey, ...]:
    return tuple(
        TableKey(period, scope, division)
        for period in (week_of(day), month_of(day), ALL_TIME)
        for scope in (ruleset, OVERALL)
    )


# Totals have no upper bound, so one histogram would grow as long as the table. Players are counted
# three times instead: by exact points, by 64s and by 4,096s. A rank adds up a few slots of each.
_BITS = 6
LEVELS = 3
_LEVEL_SIZE = 1 << 32


def slots_holding(points: int) -> list[int]:
    """One slot of each level. The first holds exactly these points."""
    return [level * _LEVEL_SIZE + (points >> level * _BITS) for level in range(LEVELS)]


def slots_above(points: int) -> list[tuple[int, int]]:
    """Ranges of slots, ends included, that count each player with more points exactly once."""
    *fine, coarsest = slots_holding(points)
    to_end_of_parent = [(slot + 1, slot | (1 << _BITS) - 1) for slot in fine]
    return [*to_end_of_parent, (coarsest + 1, LEVELS * _LEVEL_SIZE)]

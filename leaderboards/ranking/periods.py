"""The weeks, months and all time over which points add up."""

from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

ALL_TIME = "all"
OVERALL = "overall"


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

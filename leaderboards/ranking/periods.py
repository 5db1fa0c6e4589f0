"""The periods over which points add up: 2026-12-25, 2026-W52, 2026-12, 2026, all, and season-3."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from leaderboards.models import Backfill, Season

ALL_TIME = "all"
OVERALL = "overall"


class TableKey(NamedTuple):
    period: str
    scope: str
    division: str


def week_of(day: date) -> str:
    year, week, _ = day.isocalendar()
    return f"{year:04}-W{week:02}"


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def month_of(day: date) -> str:
    return day.isoformat()[:7]


def year_of(day: date) -> str:
    return day.isoformat()[:4]


PERIOD_OF: dict[str, Callable[[date], str]] = {
    "day": date.isoformat,
    "week": week_of,
    "month": month_of,
    "year": year_of,
}


def kind_of(period: str) -> str:
    """A key of `PERIOD_OF`, or `season` or `all`."""
    if not period[0].isdigit():
        return period.partition("-")[0]
    return "week" if "W" in period else ("year", "month", "day")[period.count("-")]


def days_of(period: str) -> tuple[date, date]:
    """The first and the last day of any but a season. Raises `ValueError` if there is none."""
    match kind_of(period):
        case "all":
            return date.min, date.max
        case "day":
            return date.fromisoformat(period), date.fromisoformat(period)
        case "week":
            return date.fromisoformat(f"{period}-1"), date.fromisoformat(f"{period}-7")
        case "year":
            return date(int(period), 1, 1), date(int(period), 12, 31)
    first = date.fromisoformat(f"{period}-01")
    return first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)


@lru_cache(maxsize=1024)
def tables_of(periods: tuple[str, ...], ruleset: str, division: str) -> tuple[TableKey, ...]:
    return tuple(
        TableKey(period, scope, division) for period in periods for scope in (ruleset, OVERALL)
    )


def season_counts(season: Season, day: date, ruleset: str) -> bool:
    return (
        season.first_day <= day <= season.last_day
        and (not season.weekdays or day.weekday() in season.weekdays)
        and (not season.rulesets or ruleset in season.rulesets)
    )


def backfilled_periods(season: Season | None, day: date, ruleset: str) -> tuple[str, ...]:
    """Those of a backfill's periods that hold a daily."""
    if season is None:
        return day.isoformat(), year_of(day)
    return (season.period,) if season_counts(season, day, ruleset) else ()


class Periods:
    """Which standings a result counts in, as the seasons and backfills stand."""

    def __init__(self) -> None:
        self.seasons = {season.period: season for season in Season.objects.all()}
        self._done_up_to: dict[int | None, int] = dict(
            Backfill.objects.values_list("season", "done_up_to_player")
        )

    def tables_for(
        self, day: date, ruleset: str, division: str, player_id: int
    ) -> Iterator[TableKey]:
        """A backfill that has yet to reach the player will count the result itself."""
        yield from tables_of((week_of(day), month_of(day), ALL_TIME), ruleset, division)
        for season in (None, *self.seasons.values()):
            if player_id <= self._done_up_to.get(season.pk if season else None, player_id):
                yield from tables_of(backfilled_periods(season, day, ruleset), ruleset, division)

    def days_counted(self, period: str) -> tuple[date, date] | None:
        """None while it is being backfilled, and for a season that has been deleted."""
        if kind_of(period) == "season":
            season = self.seasons.get(period)
            is_whole = season and season.pk not in self._done_up_to
            return (season.first_day, season.last_day) if season and is_whole else None
        if kind_of(period) in ("day", "year") and None in self._done_up_to:
            return None
        return days_of(period)

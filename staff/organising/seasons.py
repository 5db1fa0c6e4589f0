"""Changing seasons, with each change in the log."""

from calendar import day_abbr
from typing import Any

from django.db import transaction

from cardrules.registry import RULESETS
from leaderboards.models import Season
from leaderboards.ranking.seasons import change_season, create_season, delete_season
from players.models import Player
from staff import log
from staff.formats import format_day
from staff.models import Category


@transaction.atomic
def save_season(season: Season | None, by: Player | None, **fields: Any) -> None:
    if season:
        was = _describe(season)
        changed = change_season(season, **fields)
        log.record(by, Category.LEAGUE, f"Changed the season {was} to {_describe(changed)}")
    else:
        made = create_season(**fields)
        log.record(by, Category.LEAGUE, f"Made the season {_describe(made)}")


@transaction.atomic
def remove_season(season: Season, by: Player | None) -> None:
    log.record(by, Category.LEAGUE, f"Deleted the season {_describe(season)}")
    delete_season(season)


def choices_of(season: Season) -> list[str]:
    """In words. Empty if it counts everything."""
    choices = [
        ", ".join(RULESETS[each].name for each in season.rulesets),
        ", ".join(day_abbr[each] for each in season.weekdays),
        f"best {season.best_days} a week" if season.best_days else "",
    ]
    return list(filter(None, choices))


def _describe(season: Season) -> str:
    days = f"{format_day(season.first_day)} to {format_day(season.last_day)}"
    return f"“{season}” ({'; '.join([days, *choices_of(season)])})"

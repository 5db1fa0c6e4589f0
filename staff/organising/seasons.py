"""Changing seasons, with each change in the log."""

from datetime import date

from django.db import transaction

from leaderboards.models import Season
from leaderboards.ranking.seasons import change_season, create_season, delete_season
from players.models import Player
from staff import log
from staff.formats import format_day
from staff.models import Category


@transaction.atomic
def save_season(
    season: Season | None, by: Player | None, name: str, first_day: date, last_day: date
) -> None:
    if season:
        was = _describe(season)
        changed = change_season(season, name, first_day, last_day)
        log.record(by, Category.LEAGUE, f"Changed the season {was} to {_describe(changed)}")
    else:
        made = create_season(name, first_day, last_day)
        log.record(by, Category.LEAGUE, f"Made the season {_describe(made)}")


@transaction.atomic
def remove_season(season: Season, by: Player | None) -> None:
    log.record(by, Category.LEAGUE, f"Deleted the season {_describe(season)}")
    delete_season(season)


def _describe(season: Season) -> str:
    return f"“{season}” ({format_day(season.first_day)} to {format_day(season.last_day)})"

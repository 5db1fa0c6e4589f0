"""Changing seasons, with each change in the log."""

from copy import copy
from typing import Any

from django.db import transaction
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.functional import lazy

from cardrules.registry import RULESETS
from common.language import translate as _
from common.language import translate_lazy
from leaderboards.models import Season
from leaderboards.ranking.seasons import change_season, create_season, delete_season
from players.models import Player
from staff import log
from staff.models import Category


@transaction.atomic
def save_season(season: Season | None, by: Player | None, **fields: Any) -> None:
    if season:
        was = _described(copy(season))
        now = _described(change_season(season, **fields))
        summary = translate_lazy("Changed the season {was} to {now}", was=was, now=now)
        log.record(by, Category.LEAGUE, summary)
    else:
        made = _described(create_season(**fields))
        log.record(by, Category.LEAGUE, translate_lazy("Made the season {season}", season=made))


@transaction.atomic
def remove_season(season: Season, by: Player | None) -> None:
    summary = translate_lazy("Deleted the season {season}", season=_described(season))
    log.record(by, Category.LEAGUE, summary)
    delete_season(season)


def choices_of(season: Season) -> list[str]:
    """In words. Empty if it counts everything."""
    choices = [
        ", ".join(_(RULESETS[each].name) for each in season.rulesets),
        ", ".join(str(WEEKDAYS_ABBR[each]) for each in season.weekdays),
        _("best {days} a week", days=season.best_days) if season.best_days else "",
    ]
    return list(filter(None, choices))


def _describe(season: Season) -> str:
    days = _("{low} to {high}", low=season.first_day, high=season.last_day)
    return _(
        "“{season}” ({details})", season=season, details="; ".join([days, *choices_of(season)])
    )


_described = lazy(_describe, str)

"""The schedule as a grid: a row for each day, a column for each ruleset."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.conf import settings

from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from games.models import Challenge, Origin
from games.schedule import running_rulesets
from league.settings import local_date


@dataclass(frozen=True)
class Cell:
    ruleset: Ruleset
    challenge: Challenge | None
    is_gap: bool  # the scheduler should have filled it by now


def calendar(first: date, length: int) -> dict[date, list[Cell]]:
    days = [first + timedelta(days=ahead) for ahead in range(length)]
    scheduled = Challenge.objects.daily().filter(date__in=days).select_related("deal", "chosen_by")
    challenges = {(each.date, each.ruleset): each for each in scheduled}
    today, running = local_date(), running_rulesets()

    def cell(day: date, ruleset: Ruleset) -> Cell:
        challenge = challenges.get((day, ruleset.id))
        is_due = ruleset in running and 0 <= (day - today).days <= settings.DAYS_AHEAD
        return Cell(ruleset, challenge, is_gap=is_due and not challenge)

    return {day: [cell(day, ruleset) for ruleset in RULESETS.values()] for day in days}


def chooser_of(challenge: Challenge) -> str:
    if challenge.chosen_by:
        return challenge.chosen_by.name
    return "Automatic" if challenge.deal.origin == Origin.AUTOMATIC else "Staff"

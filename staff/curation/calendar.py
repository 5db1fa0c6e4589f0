"""The schedule as a grid: a row for each day, a column for each ruleset."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.conf import settings

from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from common.language import translate as _
from games.models import Challenge, Deal, Origin, PendingTitle
from games.schedule import days_from, match_weekdays, running_rulesets
from league.settings import local_date
from staff.curation.pool import approved


@dataclass(frozen=True)
class Cell:
    ruleset: Ruleset
    challenge: Challenge | None
    is_gap: bool  # the scheduler should have filled it by now
    # Of a day that has no challenge yet:
    title: str
    expected: Deal | None


def calendar(first: date, length: int) -> dict[date, list[Cell]]:
    days = [first + timedelta(days=ahead) for ahead in range(length)]
    scheduled = Challenge.objects.daily().filter(date__in=days)
    challenges = {
        (each.date, each.ruleset): each
        for each in scheduled.select_related("deal", "chosen_by", "reroll")
    }
    pending = PendingTitle.objects.filter(date__in=days)
    titles = {(each.date, each.ruleset): each.title for each in pending}
    today, running = local_date(), running_rulesets()
    expected = _expected_deals(running, until=first + timedelta(days=length))

    def cell(day: date, ruleset: Ruleset) -> Cell:
        challenge = challenges.get(slot := (day, ruleset.id))
        is_due = ruleset in running and 0 <= (day - today).days <= settings.DAYS_AHEAD
        is_gap = is_due and not challenge
        return Cell(ruleset, challenge, is_gap, titles.get(slot, ""), expected.get(slot))

    return {day: [cell(day, ruleset) for ruleset in RULESETS.values()] for day in days}


def _expected_deals(running: list[Ruleset], until: date) -> dict[tuple[date, str], Deal]:
    """Where the scheduler will put the approved deals, if nothing changes meanwhile."""
    today, deals = local_date(), list(approved().select_related("approved_by"))
    filled = set(Challenge.objects.daily().filter(date__gte=today).values_list("date", "ruleset"))
    expected = {}
    for ruleset in running:
        waiting = [deal for deal in deals if deal.ruleset == ruleset.id]
        for day in days_from(today):
            if not waiting or day >= until:
                break
            if (day, ruleset.id) not in filled:
                deal = expected[day, ruleset.id] = match_weekdays(waiting, days_from(day))[day]
                waiting.remove(deal)
    return expected


def is_automatic(challenge: Challenge) -> bool:
    return challenge.chosen_by_id is None and challenge.deal.origin == Origin.AUTOMATIC


def chooser_of(challenge: Challenge) -> str:
    if challenge.chosen_by:
        return challenge.chosen_by.name
    return _("Automatic") if is_automatic(challenge) else _("Staff")

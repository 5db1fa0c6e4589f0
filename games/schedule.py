"""One challenge per ruleset per day, kept two weeks ahead."""

import secrets
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from cardrules.commitment import commit_to
from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from common.problems import Conflict
from games.models import Challenge, Deal, Difficulty, Origin, PausedRuleset
from games.solving import pick_daily_deal
from players.models import Player

DIFFICULTY_BY_WEEKDAY = (
    Difficulty.EASY,  # Monday
    Difficulty.EASY,
    Difficulty.MEDIUM,
    Difficulty.MEDIUM,
    Difficulty.HARD,
    Difficulty.HARD,
    Difficulty.EXPERT,
)


def running_rulesets() -> list[Ruleset]:
    paused = set(PausedRuleset.objects.values_list("ruleset", flat=True))
    return [ruleset for ruleset in RULESETS.values() if ruleset.id not in paused]


def gaps(days_ahead: int) -> list[tuple[date, Ruleset]]:
    """Days from today on that lack a running ruleset's challenge, soonest first."""
    days = [timezone.localdate() + timedelta(days=ahead) for ahead in range(days_ahead + 1)]
    filled = set(Challenge.objects.filter(date__in=days).values_list("date", "ruleset"))
    rulesets = running_rulesets()
    return [
        (day, ruleset) for day in days for ruleset in rulesets if (day, ruleset.id) not in filled
    ]


def today_is_ready() -> bool:
    return not gaps(days_ahead=0)


def fill_gap(day: date, ruleset: Ruleset) -> None:
    """With an approved deal from the pool, else a new one. Safe to run twice at once."""
    approved = Deal.objects.filter(
        ruleset=ruleset.id, approved_at__isnull=False, par__isnull=False, challenge__isnull=True
    )
    deal = approved.order_by("approved_at", "id").first()
    deal = deal or pick_daily_deal(ruleset, DIFFICULTY_BY_WEEKDAY[day.weekday()])
    with suppress(IntegrityError), transaction.atomic():  # another run got there first
        if deal.pk is None:
            deal.save()
        put_on_schedule(deal, day, chosen_by=deal.approved_by)


def put_on_schedule(
    deal: Deal, day: date, *, chosen_by: Player | None = None, title: str = ""
) -> Challenge:
    if deal.par is None or deal.origin == Origin.PRACTICE:
        raise Conflict("not_schedulable", "Only a staff deal that has its par can be scheduled.")
    salt = secrets.token_hex(16)
    return Challenge.objects.create(
        slug=f"{day.isoformat()}-{deal.ruleset}",
        date=day,
        ruleset=deal.ruleset,
        deal=deal,
        salt=salt,
        commitment=commit_to(deal.deck, salt),
        chosen_by=chosen_by,
        title=title,
        **hours_of(day),
    )


def hours_of(day: date) -> dict[str, datetime]:
    # In UTC, because sums of local times ignore a change of the clocks.
    opens_at, ends_at = (
        datetime.combine(each, time.min, timezone.get_default_timezone()).astimezone(UTC)
        for each in (day, day + timedelta(days=1))
    )
    return {"opens_at": opens_at, "ends_at": ends_at, "closes_at": ends_at + settings.GRACE_PERIOD}


def update_hours() -> None:
    """Bring unopened challenges in line with a changed time zone or grace period."""
    unopened = Challenge.objects.unopened()
    for day, *stored in set(unopened.values_list("date", "opens_at", "ends_at", "closes_at")):
        if stored != list((hours := hours_of(day)).values()):
            unopened.filter(date=day).update(**hours)

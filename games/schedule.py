"""One challenge per ruleset per day, kept two weeks ahead."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from itertools import count, islice
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from cardrules.commitment import commit_to
from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from common.jobs.failures import succeeds
from common.problems import Conflict
from games.models import (
    Challenge,
    Deal,
    DealingFailure,
    Difficulty,
    OfferedRuleset,
    Origin,
    PausedRuleset,
    PendingTitle,
)
from games.solving import pick_daily_deal
from league.settings import current, local_date, ruleset_order, time_zone
from players.models import Player

RETRY_DEALING_AFTER = timedelta(minutes=5)
DIFFICULTY_BY_WEEKDAY = (
    Difficulty.EASY,  # Monday
    Difficulty.EASY,
    Difficulty.MEDIUM,
    Difficulty.MEDIUM,
    Difficulty.HARD,
    Difficulty.HARD,
    Difficulty.EXPERT,
)


def offered_rulesets() -> list[Ruleset]:
    """All but those that are off by default, and that the organiser has yet to choose."""
    chosen = set(OfferedRuleset.objects.values_list("ruleset", flat=True))
    rulesets = (RULESETS[ruleset] for ruleset in ruleset_order())
    return [ruleset for ruleset in rulesets if ruleset.runs_by_default or ruleset.id in chosen]


def offer(ruleset: Ruleset) -> None:
    """One that is new to the league starts paused, so a single day of it brings no more."""
    if not ruleset.runs_by_default and OfferedRuleset.objects.get_or_create(ruleset=ruleset.id)[1]:
        PausedRuleset.objects.get_or_create(ruleset=ruleset.id)


def running_rulesets() -> list[Ruleset]:
    paused = set(PausedRuleset.objects.values_list("ruleset", flat=True))
    return [ruleset for ruleset in offered_rulesets() if ruleset.id not in paused]


def day_in_play() -> date:
    today = local_date()
    return day_among(list(Challenge.objects.daily().opened().filter(date__gte=today)), today)


def day_among(dailies: Sequence[Challenge], today: date) -> date:
    """Today, unless that closed and a later day opened before the time zone was moved west."""
    ended = {each.date for each in dailies if each.has_ended}
    running = {each.date for each in dailies if each.has_opened} - ended
    return min(running) if today in ended and running else today


def gaps(days_ahead: int) -> list[tuple[date, Ruleset]]:
    """Days from today on that lack a running ruleset's challenge, soonest first."""
    days = list(islice(days_from(day_in_play()), days_ahead + 1))
    filled = set(Challenge.objects.daily().filter(date__in=days).values_list("date", "ruleset"))
    rulesets = running_rulesets()
    return [
        (day, ruleset) for day in days for ruleset in rulesets if (day, ruleset.id) not in filled
    ]


def today_is_ready() -> bool:
    """Whether all that can be dealt has been, and there is something to play."""
    missing = {ruleset.id for _, ruleset in gaps(days_ahead=0)}
    failed = set(DealingFailure.objects.values_list("ruleset", flat=True))
    return not missing or (missing <= failed and len(missing) < len(running_rulesets()))


def days_in_hand() -> dict[str, int]:
    """For each running ruleset, the days with a deal from today to the first gap."""
    dailies = list(Challenge.objects.daily().filter(date__gte=(today := local_date())))
    today, filled = day_among(dailies, today), {(each.ruleset, each.date) for each in dailies}
    return {
        ruleset.id: next(n for n in count() if (ruleset.id, today + timedelta(n)) not in filled)
        for ruleset in running_rulesets()
    }


def fill_gaps(days_ahead: int) -> Iterator[tuple[date, Ruleset]]:
    """Fill one gap after another, soonest first, yielding each. A ruleset that fails waits."""
    current.clear()  # the organiser may have chosen another zone this very second
    succeeds("the days' hours", update_hours)
    recent = DealingFailure.objects.filter(failed_at__gt=timezone.now() - RETRY_DEALING_AFTER)
    waiting = set(recent.values_list("ruleset", flat=True))
    for day, ruleset in gaps(days_ahead):
        if ruleset.id in waiting:
            continue
        if not succeeds(f"dealing {ruleset.id} for {day}", partial(fill_gap, day, ruleset)):
            DealingFailure(ruleset.id, failed_at=timezone.now()).save()
            waiting.add(ruleset.id)
        else:
            DealingFailure.objects.filter(ruleset=ruleset.id).delete()
            yield day, ruleset


def fill_gap(day: date, ruleset: Ruleset) -> None:
    """With an approved deal from the pool, else a new one. Safe to run twice at once."""
    approved = Deal.objects.filter(
        ruleset=ruleset.id, approved_at__isnull=False, par__isnull=False, challenge__isnull=True
    )
    deal = match_weekdays(list(approved.order_by("approved_at", "id")), days_from(day)).get(day)
    deal = deal or pick_daily_deal(ruleset, DIFFICULTY_BY_WEEKDAY[day.weekday()])
    with suppress(IntegrityError), transaction.atomic():  # another run got there first
        if deal.pk is None:
            deal.save()
        put_on_schedule(deal, day, chosen_by=deal.approved_by)


def match_weekdays(deals: Sequence[Deal], days: Iterable[date]) -> dict[date, Deal]:
    """Give the deals the first of the days, with the easiest deals on the easiest weekdays."""
    level = Difficulty.values.index
    first = islice(days, len(deals))
    by_level = sorted(first, key=lambda day: level(DIFFICULTY_BY_WEEKDAY[day.weekday()]))
    return dict(zip(by_level, sorted(deals, key=lambda deal: level(deal.difficulty)), strict=True))


def days_from(first: date) -> Iterator[date]:
    return (first + timedelta(days=ahead) for ahead in count())


def put_on_schedule(
    deal: Deal, day: date, *, chosen_by: Player | None = None, title: str = ""
) -> Challenge:
    if deal.par is None or deal.origin in (Origin.PRACTICE, Origin.EVENT):
        raise Conflict("not_schedulable", "Only a staff deal that has its par can be scheduled.")
    offer(deal.rules)
    if pending := PendingTitle.objects.filter(date=day, ruleset=deal.ruleset).first():
        title = title or pending.title
        pending.delete()
    return create_challenge(
        deal,
        slug=f"{day.isoformat()}-{deal.ruleset}",
        date=day,
        chosen_by=chosen_by,
        title=title,
        **hours_of(day),
    )


def create_challenge(deal: Deal, **fields: Any) -> Challenge:
    """With a commitment to its deck, under a salt of its own."""
    salt = secrets.token_hex(16)
    return Challenge.objects.create(
        ruleset=deal.ruleset, deal=deal, salt=salt, commitment=commit_to(deal.deck, salt), **fields
    )


def hours_of(day: date) -> dict[str, datetime]:
    # In UTC, because sums of local times ignore a change of the clocks.
    opens_at, ends_at = (
        datetime.combine(each, time.min, time_zone()).astimezone(UTC)
        for each in (day, day + timedelta(days=1))
    )
    return {"opens_at": opens_at, "ends_at": ends_at, "closes_at": ends_at + settings.GRACE_PERIOD}


def update_hours() -> None:
    """Bring the challenges in line with a changed time zone or grace period."""
    now, in_play = timezone.now(), day_in_play()
    unclosed = Challenge.objects.daily().filter(closes_at__gt=now)
    for day, *stored in set(unclosed.values_list("date", "opens_at", "ends_at", "closes_at")):
        hours, (opens_at, ends_at, _) = hours_of(day), stored
        if day == in_play:  # a game that joins a day which opened early opens with it
            hours["opens_at"] = min(hours["opens_at"], now)
        if opens_at > now and stored != list(hours.values()):
            unclosed.filter(date=day, opens_at__gt=now).update(**hours)
        elif now < hours["ends_at"] != ends_at:  # a day under way ends at the new midnight
            del hours["opens_at"]
            unclosed.filter(date=day).update(**hours)

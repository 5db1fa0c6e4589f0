"""Changing a day that has not opened.

A challenge and its deal are one to one, so a change deletes the challenge and makes another.
`vacate` is the only place that deletes a coming one.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta

from django.db import IntegrityError
from django.db.models import Q, QuerySet
from django.utils import timezone

from cardrules.ruleset import Ruleset
from common.db.locks import Lock, locked
from common.language import translate as _
from common.language import translate_lazy
from common.problems import Conflict, Problem
from games.models import Challenge, Deal, Origin, PendingTitle
from games.queues import FILL_SCHEDULE
from games.schedule import DIFFICULTY_BY_WEEKDAY, hours_of, put_on_schedule, running_rulesets
from games.solving import pick_daily_deal
from league.settings import local_date
from players.models import Player
from staff import log
from staff.curation.decks import clean_title
from staff.models import Category, Reroll
from staff.queues import SEARCH_FOR_DEALS
from staff.secrecy import deals_for_days

# A day locks this long before it opens. No change may take longer, so none ends after the opening.
NOTICE = timedelta(minutes=1)
FURTHEST_AHEAD = timedelta(days=731)
AUTOMATIC = Q(deal__origin=Origin.AUTOMATIC, chosen_by=None)


@contextmanager
def locked_schedule() -> Iterator[None]:
    """All or nothing, and one curator at a time."""
    try:
        with locked(Lock.SCHEDULE):
            deadline = timezone.now() + NOTICE
            yield
            if timezone.now() > deadline:
                raise Conflict("too_slow", _("That took too long, so nothing changed. Try again."))
    except IntegrityError as error:  # the scheduler takes no lock
        raise Conflict(
            "schedule_changed", _("The schedule changed meanwhile. Try again.")
        ) from error


def changeable() -> QuerySet[Challenge]:
    return Challenge.objects.daily().filter(opens_at__gt=timezone.now() + NOTICE)


def why_locked(day: date, challenge: Challenge | None = None) -> str | None:
    """After a change of time zone, the day's challenge may open earlier than the day does."""
    today = local_date()
    if day > today + FURTHEST_AHEAD:
        return _("{day} is more than two years ahead.", day=day)
    opens_at = challenge.opens_at if challenge else hours_of(day)["opens_at"]
    if day <= today or opens_at <= timezone.now() + NOTICE:
        return _("{day} has opened, or is about to. Only later days can change.", day=day)
    return None


def _daily(day: date, ruleset_id: str) -> QuerySet[Challenge]:
    return Challenge.objects.daily().filter(date=day, ruleset=ruleset_id)


def challenge_to_change(day: date, ruleset_id: str) -> Challenge | None:
    """None if the day is empty. Refuses a day that is locked."""
    challenge = _daily(day, ruleset_id).select_related("deal").first()
    if reason := why_locked(day, challenge):
        raise Conflict("day_locked", reason)
    return challenge


def vacate(day: date, ruleset_id: str) -> Challenge | None:
    """Empty a day of all but its title. The caller places or releases the old deal."""
    if challenge := challenge_to_change(day, ruleset_id):
        Challenge.objects.filter(pk=challenge.pk).delete()
        _write_title(day, ruleset_id, challenge.title)
    return challenge


def title_of(day: date, ruleset_id: str) -> str:
    pending = PendingTitle.objects.filter(date=day, ruleset=ruleset_id)
    titled = _daily(day, ruleset_id).first() or pending.first()
    return titled.title if titled else ""


def _write_title(day: date, ruleset_id: str, title: str) -> None:
    PendingTitle.objects.filter(date=day, ruleset=ruleset_id).delete()
    if not _daily(day, ruleset_id).update(title=title) and title:
        PendingTitle.objects.create(date=day, ruleset=ruleset_id, title=title)


def release(deal: Deal) -> None:
    """A staff deal returns to the pool unapproved, so that it is not placed again at once."""
    if deal.origin == Origin.AUTOMATIC:
        deal.delete()
    else:
        Deal.objects.filter(pk=deal.pk).update(approved_at=None, approved_by=None)


def take_off(day: date, ruleset_id: str) -> None:
    if old := vacate(day, ruleset_id):
        release(old.deal)


def replace(day: date, deal: Deal, chosen_by: Player | None) -> Challenge:
    take_off(day, deal.ruleset)
    return put_on_schedule(deal, day, chosen_by=chosen_by)


def schedule_deal(deal_id: int, day: date, by: Player | None) -> Challenge:
    with locked_schedule():
        deal = deals_for_days().filter(pk=deal_id).first()
        if not deal:
            raise Problem(
                "unknown_deal", _("There is no deal {number} in the pool.", number=deal_id)
            )
        if deal.par is None:
            raise Conflict("no_par", _("This deal has no par yet. Wait for the solver."))
        if used := Challenge.objects.filter(deal=deal).first():
            raise Conflict("deck_used", _("This deck is already the deal of {day}.", day=used.date))
        challenge = replace(day, deal, by)
        summary = translate_lazy(
            "Put deal {number} on {game}, {day}", number=deal.pk, game=deal.rules, day=day
        )
        log.record(by, Category.SCHEDULE, summary)
    return challenge


def swap_days(ruleset: Ruleset, one: date, other: date, by: Player | None) -> None:
    """If one of the days is empty, the other's deal moves there. Titles go with their deals."""
    if one == other:
        raise Problem("same_day", _("Choose two different days."))
    with locked_schedule():
        titles = {other: title_of(one, ruleset.id), one: title_of(other, ruleset.id)}
        moves = [(vacate(one, ruleset.id), other), (vacate(other, ruleset.id), one)]
        if not any(old for old, day in moves):
            raise Conflict("empty_day", _("Neither of those days has a deal."))
        for old, day in moves:
            _write_title(day, ruleset.id, titles[day])
            if old:
                put_on_schedule(old.deal, day, chosen_by=old.chosen_by or by)
        summary = translate_lazy(
            "Swapped {game}, {day} with {other_day}", game=ruleset, day=one, other_day=other
        )
        log.record(by, Category.SCHEDULE, summary)
        FILL_SCHEDULE.enqueue()


def clear_day(day: date, ruleset: Ruleset, by: Player | None) -> None:
    with locked_schedule():
        _require_challenge(day, ruleset)
        take_off(day, ruleset.id)
        summary = translate_lazy("Cleared {game}, {day}", game=ruleset, day=day)
        log.record(by, Category.SCHEDULE, summary)
        FILL_SCHEDULE.enqueue()


def set_title(day: date, ruleset: Ruleset, title: str, by: Player | None) -> None:
    with locked_schedule():
        challenge_to_change(day, ruleset.id)
        _write_title(day, ruleset.id, title := clean_title(title))
        summary = translate_lazy(
            "Titled {game}, {day} “{title}”", game=ruleset, day=day, title=title
        )
        log.record(by, Category.SCHEDULE, summary)


def request_reroll(day: date, ruleset: Ruleset, by: Player | None) -> Reroll:
    if ruleset not in running_rulesets():
        raise Conflict(
            "paused", _("{game} is paused, so it gets no automatic deals.", game=ruleset)
        )
    with locked_schedule():
        request, __ = Reroll.objects.update_or_create(
            challenge=_require_challenge(day, ruleset), defaults={"due_at": timezone.now()}
        )
        summary = translate_lazy("Re-rolled {game}, {day}", game=ruleset, day=day)
        log.record(by, Category.SCHEDULE, summary)
        SEARCH_FOR_DEALS.enqueue()
    return request


def reroll(request: Reroll) -> None:
    """A worker's job. If someone has replaced the challenge meanwhile, their choice stays."""
    day = request.challenge.date
    deal = pick_daily_deal(request.challenge.rules, DIFFICULTY_BY_WEEKDAY[day.weekday()])
    with locked_schedule():
        if changeable().filter(reroll=request).exists():
            deal.save()
            Reroll.objects.create(challenge=replace(day, deal, chosen_by=None), due_at=None)
        Reroll.objects.filter(pk=request.pk).delete()


def _require_challenge(day: date, ruleset: Ruleset) -> Challenge:
    if not (challenge := challenge_to_change(day, ruleset.id)):
        raise Conflict("empty_day", _("There is no deal for {game}, {day}.", game=ruleset, day=day))
    return challenge

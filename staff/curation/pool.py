"""The pool: deals that were found or entered, and are on no day."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from functools import partial
from itertools import chain, groupby
from operator import attrgetter

from django.db.models import Exists, OuterRef, QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone

from cardrules.cards import Deck
from common.jobs.failures import succeeds
from common.problems import Conflict
from games.models import Deal, Origin
from games.queues import SOLVE_DEALS
from games.schedule import days_from, match_weekdays
from players.models import Player
from staff import log
from staff.curation import days
from staff.curation.entries import Entry
from staff.formats import format_day
from staff.models import Topic
from staff.secrecy import challenge_of, deals_for_days, note_seen


def pool() -> QuerySet[Deal]:
    return deals_for_days().filter(challenge=None)


def known_deals(decks: Iterable[Deck], asker: Player | None = None) -> dict[Deck, Deal]:
    """The league's deals on these decks. The asker is recorded as having seen them."""
    deals = Deal.objects.exclude(origin=Origin.PRACTICE).filter(deck__in=list(decks))
    known = {deal.deck: deal for deal in deals.select_related("challenge")}
    note_seen(asker, list(known.values()))
    return known


def describe_use(deal: Deal) -> str:
    if deal.origin == Origin.EVENT:  # without saying which, or when
        return "This deck is already used. A deck is never used twice."
    challenge = challenge_of(deal)
    where = f"on {format_day(challenge.date)}" if challenge else f"in the pool, as deal {deal.pk}"
    return f"This deck is already used for {deal.rules.name} {where}. A deck is never used twice."


def require_unused(entry: Entry, by: Player | None) -> None:
    if deal := known_deals([entry.deck], by).get(entry.deck):
        raise Conflict("deck_used", describe_use(deal))


def unsolved_deal(entry: Entry) -> Deal:
    return Deal(
        ruleset=entry.ruleset.id, deck=entry.deck, number=entry.number, origin=Origin.ENTERED
    )


def enter_deal(entry: Entry, by: Player | None) -> Deal:
    """A worker gives it its par."""
    require_unused(entry, by)
    with days.changing_schedule():
        deal = unsolved_deal(entry)
        deal.save()
        note_seen(by, [deal])
        log.record(by, Topic.SCHEDULE, f"Entered deal {deal.pk} of {entry.ruleset.name}")
        SOLVE_DEALS.enqueue()
    return deal


def approve(deal_ids: Collection[int], by: Player | None) -> str:
    with days.changing_schedule():
        waiting = _chosen(deal_ids).filter(approved_at=None)
        count = waiting.update(approved_at=timezone.now(), approved_by=by)
        summary = _record(by, "Approved", count)
        placed = place_approved()
    left = pool().filter(pk__in=deal_ids).count()
    return f"{summary} {placed} replaced automatic picks, and {left} will fill new days."


def withdraw(deal_ids: Collection[int], by: Player | None) -> str:
    with days.changing_schedule():
        approved = _chosen(deal_ids).exclude(approved_at=None)
        count = approved.update(approved_at=None, approved_by=None)
        return _record(by, "Withdrew the approval of", count)


def discard(deal_ids: Collection[int], by: Player | None) -> str:
    with days.changing_schedule():
        _, deleted = _chosen(deal_ids).delete()
        return _record(by, "Discarded", deleted.get(Deal._meta.label, 0))


VERDICTS = {"approve": approve, "withdraw": withdraw, "discard": discard}


def place_approved() -> int:
    """Approved deals replace the soonest automatic picks, matched to weekdays. Says how many."""
    ready = pool().exclude(approved_at=None).exclude(par=None).order_by("approved_at", "id")
    # A pick that is newer than every approval, such as a re-roll, stays.
    newer = ready.filter(ruleset=OuterRef("ruleset"), approved_at__gte=OuterRef("deal__created_at"))
    automatic = days.changeable().filter(days.AUTOMATIC, Exists(newer)).order_by("ruleset", "date")
    if not automatic.exists():
        return 0  # the usual case, which needs no lock
    placed = 0
    with days.changing_schedule():
        for ruleset, picks in groupby(automatic, attrgetter("ruleset")):
            dates = [pick.date for pick in picks]
            # New days count too, so that each gets a suitable deal when the scheduler reaches it.
            coming = chain(dates, days_from(dates[-1] + timedelta(days=1)))
            matched = match_weekdays(list(ready.filter(ruleset=ruleset)), coming)
            for day in matched.keys() & dates:
                place = partial(days.replace, day, matched[day], matched[day].approved_by)
                placed += succeeds(f"placing a deal of {ruleset} on {day}", place)
    return placed


def _chosen(deal_ids: Collection[int]) -> QuerySet[Deal]:
    if missing := sorted(set(deal_ids) - set(pool().values_list("pk", flat=True))):
        raise Conflict("not_in_pool", f"Deal {missing[0]} is not in the pool. Nothing changed.")
    return pool().filter(pk__in=deal_ids)


def _record(by: Player | None, verb: str, count: int) -> str:
    summary = f"{verb} {count} deal{pluralize(count)}"
    if count:
        log.record(by, Topic.SCHEDULE, summary)
    return f"{summary}."

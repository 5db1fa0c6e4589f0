"""The pool: deals that were found or entered, and are on no day."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from functools import partial
from itertools import chain, groupby
from operator import attrgetter

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrOrPromise

from cardrules.cards import Deck
from common.jobs.failures import succeeds
from common.language import translate as _
from common.language import translate_lazy
from common.problems import Conflict
from games.models import Deal, Origin
from games.queues import SOLVE_DEALS
from games.schedule import days_from, match_weekdays, running_rulesets
from players.models import Player
from staff import log
from staff.curation import days
from staff.curation.decks import GivenDeck
from staff.models import Category
from staff.secrecy import challenge_of, deals_for_days, is_secret, note_seen


def pool() -> QuerySet[Deal]:
    return deals_for_days().filter(challenge=None)


def known_deals(decks: Iterable[Deck], asker: Player | None = None) -> dict[Deck, Deal]:
    """The league's deals on these decks. The asker is recorded as knowing the secret ones."""
    deals = Deal.objects.exclude(origin=Origin.PRACTICE).filter(deck__in=list(decks))
    known = {deal.deck: deal for deal in deals.select_related("challenge")}
    note_seen(asker, list(known.values()))
    return known


def describe_use(deal: Deal) -> str:
    if deal.origin == Origin.EVENT:  # without saying which, or when
        return _("This deck is already used. A deck is never used twice.")
    if challenge := challenge_of(deal):
        return _(
            "This deck is already used for {game} on {day}. A deck is never used twice.",
            game=deal.rules,
            day=challenge.date,
        )
    return _(
        "This deck is already used for {game} in the pool, as deal {number}. A deck is never used "
        "twice.",
        game=deal.rules,
        number=deal.pk,
    )


def require_unused(given: GivenDeck, by: Player | None) -> None:
    if deal := known_deals([given.deck], by).get(given.deck):
        detail = describe_use(deal)
        if by and is_secret(deal):
            detail += " " + _("Since you know its cards, your own game on it will not rank.")
        raise Conflict("deck_used", detail)


def unsolved_deal(given: GivenDeck) -> Deal:
    return Deal(
        ruleset=given.ruleset.id, deck=given.deck, number=given.number, origin=Origin.ENTERED
    )


def enter_deal(given: GivenDeck, by: Player | None) -> Deal:
    """A worker gives it its par."""
    require_unused(given, by)
    with days.locked_schedule():
        deal = unsolved_deal(given)
        deal.save()
        note_seen(by, [deal])
        summary = translate_lazy(
            "Entered deal {number} of {game}", number=deal.pk, game=given.ruleset
        )
        log.record(by, Category.SCHEDULE, summary)
        SOLVE_DEALS.enqueue()
    return deal


def approve(deal_ids: Collection[int], by: Player | None) -> str:
    """Says what became of each deal that was not approved already."""
    with days.locked_schedule():
        new = list(_chosen(deal_ids).filter(approved_at=None).values_list("pk", flat=True))
        pool().filter(pk__in=new).update(approved_at=timezone.now(), approved_by=by)
        summary = _record(
            by, ngettext_lazy("Approved {count} deal", "Approved {count} deals", "count"), len(new)
        )
        place_approved()
        left = list(pool().filter(pk__in=new))
    running = running_rulesets()
    unsolved = sum(deal.par is None for deal in left)
    paused = sum(deal.par is not None and deal.rules not in running for deal in left)
    fates = {
        _("{count} replaced automatic picks."): len(new) - len(left),
        _("{count} will fill new days."): len(left) - unsolved - paused,
        _("{count} must get a par first."): unsolved,
        _("{count} must wait while the ruleset is paused."): paused,
    }
    return " ".join([summary, *(fate.format(count=n) for fate, n in fates.items() if n)])


def withdraw(deal_ids: Collection[int], by: Player | None) -> str:
    with days.locked_schedule():
        waiting = _chosen(deal_ids).exclude(approved_at=None)
        count = waiting.update(approved_at=None, approved_by=None)
        done = ngettext_lazy(
            "Withdrew the approval of {count} deal",
            "Withdrew the approval of {count} deals",
            "count",
        )
        return _record(by, done, count)


def discard(deal_ids: Collection[int], by: Player | None) -> str:
    with days.locked_schedule():
        count = _chosen(deal_ids).delete()[1].get(Deal._meta.label, 0)
        done = ngettext_lazy("Discarded {count} deal", "Discarded {count} deals", "count")
        return _record(by, done, count)


VERDICTS = {"approve": approve, "withdraw": withdraw, "discard": discard}


def approved() -> QuerySet[Deal]:
    """Those that wait for a day, in the order in which they get one."""
    return pool().exclude(approved_at=None).exclude(par=None).order_by("approved_at", "id")


def place_approved() -> None:
    """Approved deals replace the soonest automatic picks, matched to weekdays. Re-rolls stay."""
    # The scheduler has already weighed an approval that is older than its pick.
    newer = approved().filter(
        ruleset=OuterRef("ruleset"), approved_at__gte=OuterRef("deal__created_at")
    )
    automatic = days.changeable().filter(days.AUTOMATIC, Exists(newer), reroll=None)
    if not automatic.exists():
        return  # the usual case, which needs no lock
    with days.locked_schedule():
        for ruleset, picks in groupby(automatic.order_by("ruleset", "date"), attrgetter("ruleset")):
            dates = [pick.date for pick in picks]
            # New days count too, so that each gets a suitable deal when the scheduler reaches it.
            coming = chain(dates, days_from(dates[-1] + timedelta(days=1)))
            matched = match_weekdays(list(approved().filter(ruleset=ruleset)), coming)
            for day in matched.keys() & dates:
                place = partial(days.replace, day, matched[day], matched[day].approved_by)
                succeeds(f"placing a deal of {ruleset} on {day}", place)


def _chosen(deal_ids: Collection[int]) -> QuerySet[Deal]:
    if missing := sorted(set(deal_ids) - set(pool().values_list("pk", flat=True))):
        detail = _("Deal {number} is not in the pool. Nothing changed.", number=missing[0])
        raise Conflict("not_in_pool", detail)
    return pool().filter(pk__in=deal_ids)


def _record(by: Player | None, done: StrOrPromise, count: int) -> str:
    summary = format_lazy(done, count=count)
    if count:
        log.record(by, Category.SCHEDULE, summary)
    return f"{summary}."

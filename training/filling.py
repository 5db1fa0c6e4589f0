"""The worker's side of the stocks. Each step is short, since the `deals` queue is shared."""

from collections import Counter
from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Max, QuerySet
from django.utils import timezone

from cardrules.registry import RULESETS
from common.jobs.leases import work_on_next
from games.models import Challenge, Difficulty
from games.schedule import running_rulesets, today_is_ready
from games.solving import find_practice_deal
from league.settings import local_date
from training.daily import DAILY_PUZZLES, rulesets_on
from training.mining import mine_challenge, mine_simulated
from training.models import Puzzle, Stock, StockDeal, StockKind
from training.puzzles import puzzle_rulesets, puzzles_in_stock
from training.stock import margin, order

DECKS_A_STEP = 200  # at most; a step ends with its first deal
PUZZLES_A_STEP = 4
MINED_BACK_TO = timedelta(days=30)  # an upgraded league may have years of closed games


class Step(NamedTuple):
    found_any: bool
    is_full: bool


def take_a_step() -> bool:
    """False if there was nothing to do. Today's challenges come first."""
    return today_is_ready() and (work_on_next(Stock, _fill) or _order_what_is_missing())


def _order_what_is_missing() -> bool:
    """For a ruleset that is newly run, a daily that has closed, and a new day."""
    stocks = {(each.kind, each.ruleset): each for each in Stock.objects.all()}
    closed = dict(_closed_dailies().values_list("ruleset").annotate(Max("date")))
    needed = [(StockKind.DAILY_PUZZLES, "")] if _days_without_puzzles() else []
    for ruleset in puzzle_rulesets():
        stock = stocks.get((StockKind.PUZZLES, ruleset.id))
        if not stock or (stock.mined_until or date.min) < closed.get(ruleset.id, date.min):
            needed.append((StockKind.PUZZLES, ruleset.id))
    deals = [(StockKind.DEALS, ruleset.id) for ruleset in running_rulesets()]
    needed += [key for key in deals if key not in stocks]
    under_way = {key for key, stock in stocks.items() if stock.due_at}
    orders = [key for key in needed if key not in under_way]
    for kind, name in orders:
        order(kind, name, margin(kind))
    return bool(orders)


def _fill(stock: Stock) -> None:
    """One step. Steps that find nothing count as failed tries, so that a barren stock rests."""
    step = _STEPS[StockKind(stock.kind)](stock)
    row = Stock.objects.filter(pk=stock.pk)
    if step.is_full and row.filter(wanted=stock.wanted).update(due_at=None, tries=0):
        return
    row.update(due_at=timezone.now(), tries=0 if step.found_any else stock.tries + 1)


def _add_deals(stock: Stock) -> Step:
    """Deals are sorted by difficulty as they come, which is cheaper than looking for one kind."""
    stocked = StockDeal.objects.filter(ruleset=stock.ruleset)
    sizes = Counter(dict(stocked.values_list("difficulty").annotate(Count("pk"))))
    if not (short := [level for level in Difficulty.values if sizes[level] < stock.wanted]):
        return Step(found_any=False, is_full=True)
    if deal := find_practice_deal(RULESETS[stock.ruleset], short, tries=DECKS_A_STEP):
        with transaction.atomic():
            deal.save()
            StockDeal.objects.create(deal=deal, ruleset=deal.ruleset, difficulty=deal.difficulty)
    return Step(found_any=deal is not None, is_full=False)


def _add_puzzles(stock: Stock) -> Step:
    """From a daily that has closed since the last time, else from simulated games."""
    closed = _closed_dailies().filter(ruleset=stock.ruleset, date__gt=stock.mined_until or date.min)
    if challenge := closed.order_by("date").first():
        Puzzle.objects.bulk_create(mine_challenge(challenge), ignore_conflicts=True)
        Stock.objects.filter(pk=stock.pk).update(mined_until=challenge.date)
        return Step(found_any=True, is_full=False)
    short = max(0, stock.wanted - puzzles_in_stock(stock.ruleset).count())
    puzzles = mine_simulated(RULESETS[stock.ruleset], min(short, PUZZLES_A_STEP))
    Puzzle.objects.bulk_create(puzzles, ignore_conflicts=True)
    return Step(bool(puzzles), is_full=len(puzzles) == short)


def _add_daily_puzzles(_: Stock) -> Step:
    """Newly mined, so that nobody has met them."""
    if not (days := _days_without_puzzles()):
        return Step(found_any=False, is_full=True)
    puzzles = [each for ruleset in rulesets_on(days[0]) for each in mine_simulated(ruleset, 1)]
    if len(puzzles) < DAILY_PUZZLES:
        return Step(found_any=False, is_full=False)
    for place, puzzle in enumerate(sorted(puzzles, key=lambda each: each.mu), start=1):
        puzzle.daily_on, puzzle.place = days[0], place
    Puzzle.objects.bulk_create(puzzles, ignore_conflicts=True)
    return Step(found_any=True, is_full=len(days) == 1)


_STEPS: dict[StockKind, Callable[[Stock], Step]] = {
    StockKind.DEALS: _add_deals,
    StockKind.PUZZLES: _add_puzzles,
    StockKind.DAILY_PUZZLES: _add_daily_puzzles,
}


def _closed_dailies() -> QuerySet[Challenge]:
    now = timezone.now()
    return Challenge.objects.daily().filter(closes_at__range=(now - MINED_BACK_TO, now))


def _days_without_puzzles() -> list[date]:
    days = [local_date(), local_date() + timedelta(days=1)] if puzzle_rulesets() else []
    ready = set(Puzzle.objects.filter(daily_on__in=days).values_list("daily_on", flat=True))
    return [day for day in days if day not in ready]

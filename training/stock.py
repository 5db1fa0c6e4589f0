"""Asking for more deals and puzzles, so that each stock stays ahead of its keenest player."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.utils import timezone

from common.problems import Conflict
from training.models import Stock, StockKind
from training.queues import FILL_STOCKS

_PUZZLES_PER_DEAL = 4  # they are played that much faster


class StockEmpty(Conflict):
    """The stock has nothing left that is new to the player."""

    def __init__(self, kind: StockKind, ruleset: str = "", size: int = 0) -> None:
        things = "deals" if kind == StockKind.DEALS else "puzzles"
        detail = f"More {things} are being prepared. Ask again in a moment."
        super().__init__("stock_preparing", detail, retry_after=1)
        self.kind, self.ruleset, self.size = kind, ruleset, size


def margin(kind: StockKind) -> int:
    """How many should be new to any one player: puzzles, or deals of each difficulty."""
    return int(settings.STOCK) * (_PUZZLES_PER_DEAL if kind == StockKind.PUZZLES else 1)


def keep_ahead(kind: StockKind, ruleset: str, size: int, unseen: int) -> None:
    """Order more once a player has only half of the margin left, of the `size` that there are."""
    if 2 * unseen <= margin(kind):
        order(kind, ruleset, wanted=size - unseen + margin(kind))


@contextmanager
def ordering_when_empty() -> Iterator[None]:
    """Put it outside the request's transaction, which the refusal rolls back."""
    try:
        yield
    except StockEmpty as empty:
        keep_ahead(empty.kind, empty.ruleset, empty.size, unseen=0)
        raise


def order(kind: StockKind, ruleset: str = "", wanted: int = 0) -> None:
    Stock.objects.bulk_create([Stock(kind=kind, ruleset=ruleset)], ignore_conflicts=True)
    stock = Stock.objects.filter(kind=kind, ruleset=ruleset)
    stock.filter(wanted__lt=wanted).update(wanted=wanted)
    stock.filter(due_at=None).update(due_at=timezone.now())
    FILL_STOCKS.enqueue()

"""In background work, a row or step that fails is logged, and blocks no other."""

import logging
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import TypeVar

from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import Model, QuerySet

logger = logging.getLogger(__name__)

_Item = TypeVar("_Item")
_Row = TypeVar("_Row", bound=Model)


def succeeds(what: str, work: Callable[[], object]) -> bool:
    """Inside a transaction, work that fails is rolled back, and the transaction goes on."""
    try:
        with transaction.atomic() if connection.in_atomic_block else nullcontext():
            work()
    except (OperationalError, InterfaceError):
        raise  # the database is away, so everything else would fail too
    except Exception:
        logger.exception("Failed on %s", what)
        return False
    return True


def run_steps(*steps: Callable[[], object]) -> bool:
    """Whether any of them found work."""
    found: list[object] = []
    for step in steps:
        succeeds("a step", partial(lambda run: found.append(run()), step))
    return any(found)


def for_each(rows: QuerySet[_Row], work: Callable[[_Row], object], limit: int | None = None) -> int:
    """Says how many were done. Only those count towards `limit`, so failures cannot fill it."""
    done, tried = 0, list[object]()
    while True:
        batch = list(rows.exclude(pk__in=tried)[: limit and limit - done])
        tried += [row.pk for row in batch]
        outcomes = [succeeds(_name(row), partial(work, row)) for row in batch]
        done += sum(outcomes)
        if limit is None or all(outcomes):
            return done


def for_batch(what: str, rows: list[_Item], work: Callable[[list[_Item]], object]) -> int:
    """The same for work that is cheaper in bulk. If that fails, each row goes alone."""
    if not rows or succeeds(f"a batch of {what}", partial(work, rows)):
        return len(rows)
    return sum(succeeds(f"one of {what}", partial(work, [row])) for row in rows)


def _name(row: Model) -> str:
    """Not its text, which may hold a player's name or a secret deck."""
    return f"{type(row).__name__} {row.pk}"

"""The league's named locks. Each is held until its transaction ends.

They are Postgres's advisory locks. SQLite needs none, since it has one writer at a time.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum, unique

from django.db import connection, transaction

from common.db.sql import run_sql


@unique
class Lock(IntEnum):
    """Take them from the top down, so that no two transactions wait for each other."""

    RECEIPTS = 366  # of the admin's forms
    SCHEDULE = 365
    LEDGER = 52
    BOARD = 1 << 32  # one for each challenge
    RACE_QUEUE = 54
    MATCHES = 58
    # Row locks come here: a player, a group, an event, an attempt, then a game's ratings.
    STANDINGS = 57
    FEED = 56


@contextmanager
def locked(lock: Lock, of: int = 0, *, shared: bool = False) -> Iterator[None]:
    """A transaction that holds the lock, or that of one id. Shared holders may overlap."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            function = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
            run_sql(f"SELECT {function}(%(key)s)", key=lock + of)
        yield


def try_lock(lock: Lock) -> bool:
    """Inside a transaction. False at once if another holds it."""
    if connection.vendor != "postgresql":
        return True
    [(is_ours,)] = run_sql("SELECT pg_try_advisory_xact_lock(%(key)s)", key=lock.value)
    return bool(is_ours)

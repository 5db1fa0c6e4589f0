"""Postgres's advisory locks, each held until its transaction ends. SQLite has one writer anyway."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from common.db.sql import run_sql


@contextmanager
def advisory_lock(key: int, *, shared: bool = False) -> Iterator[None]:
    """A transaction that takes turns with all others of this key. Shared ones may overlap."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            function = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
            run_sql(f"SELECT {function}(%(key)s)", key=key)
        yield


def try_advisory_lock(key: int) -> bool:
    """Inside a transaction. False at once if another holds it."""
    if connection.vendor != "postgresql":
        return True
    [(is_ours,)] = run_sql("SELECT pg_try_advisory_xact_lock(%(key)s)", key=key)
    return bool(is_ours)

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

_STAFF_LOCK = 365


@contextmanager
def exclusive() -> Iterator[None]:
    """One form or change of the schedule at a time. Take it before the ledger's lock."""
    with transaction.atomic():
        if connection.vendor == "postgresql":  # SQLite has one writer by nature
            connection.cursor().execute("SELECT pg_advisory_xact_lock(%s)", [_STAFF_LOCK])
        yield

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def advisory_lock(key: int) -> Iterator[None]:
    """A transaction that takes turns with all others of this key."""
    with transaction.atomic():
        if connection.vendor == "postgresql":  # SQLite has one writer by nature
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [key])
        yield

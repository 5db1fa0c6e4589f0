"""Plain SQL, for the few hot paths where building a query with the ORM costs more than running it.

Everything here reads the same on Postgres and SQLite.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import Any
from uuid import UUID

from django.db import connection, models

_ROWS_PER_STATEMENT = 2000


def fetch(sql: str, **parameters: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, {name: _adapted(value) for name, value in parameters.items()})
        return list(cursor.fetchall())


def as_utc(moment: datetime) -> datetime:
    """A time from `fetch`. SQLite gives it without a zone."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def upsert(
    model: type[models.Model],
    keys: Sequence[str],
    values: Sequence[str],
    rows: Sequence[Sequence[int | str]],
) -> None:
    """Insert each row, or replace the `values` of the row that has its `keys`."""
    columns = [*keys, *values]
    placeholders = f"({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        for start in range(0, len(rows), _ROWS_PER_STATEMENT):
            batch = rows[start : start + _ROWS_PER_STATEMENT]
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({', '.join(columns)})"
                f" VALUES {', '.join([placeholders] * len(batch))}"
                f" ON CONFLICT ({', '.join(keys)}) DO UPDATE"
                f" SET {', '.join(f'{name} = excluded.{name}' for name in values)}",
                list(chain.from_iterable(batch)),
            )


def _adapted(value: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return value.hex if isinstance(value, UUID) else value

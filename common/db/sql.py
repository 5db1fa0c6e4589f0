"""Plain SQL, for the few hot paths where building a query with the ORM costs more than running it.

Everything here reads the same on Postgres and SQLite.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import chain, islice
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

AnyModel = TypeVar("AnyModel", bound=models.Model)
_ROWS_PER_STATEMENT = 2000


def run_sql(sql: str, **parameters: Any) -> list[tuple[Any, ...]]:
    """Run a constant statement with `%(name)s` placeholders, and return its rows if it has any."""
    database = connections[DEFAULT_DB_ALIAS]
    for name, value in parameters.items():
        if isinstance(value, datetime):
            parameters[name] = database.ops.adapt_datetimefield_value(value)
        elif isinstance(value, UUID):
            parameters[name] = value.hex
    cursor = database.cursor_for(sql) if hasattr(database, "cursor_for") else database.cursor()
    cursor.execute(sql, parameters)
    return cursor.fetchall() if cursor.description else []


def as_utc(moment: datetime) -> datetime:
    """A time from `run_sql`. SQLite gives it without a zone."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


class Columns(Generic[AnyModel]):
    """Some of a model's columns in a SELECT. An instance made of them loads the rest on use."""

    def __init__(self, model: type[AnyModel], alias: str, names: str) -> None:
        self._model = model
        self._fields = [
            field
            for field in model._meta.concrete_fields
            if field.primary_key or field.name in names.split()
        ]
        self._names = [field.attname for field in self._fields]
        self._sql = ", ".join(f'{alias}."{field.column}"' for field in self._fields)

    def __str__(self) -> str:
        return self._sql

    def take(self, row: Iterator[Any]) -> AnyModel:
        """An instance from the next values of a row."""
        values = [
            as_utc(value) if isinstance(value, datetime) else field.to_python(value)
            for field, value in zip(self._fields, islice(row, len(self._fields)), strict=True)
        ]
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)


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

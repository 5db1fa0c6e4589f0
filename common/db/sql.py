"""Plain SQL, for hot paths that a `Prepared` queryset cannot serve, such as writes.

Callers write the same for Postgres and SQLite.
"""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeAlias
from uuid import UUID

import orjson
from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.models.expressions import RawSQL

Rows: TypeAlias = Sequence[Sequence[Any]]


def run_sql(sql: str, **parameters: Any) -> list[tuple[Any, ...]]:
    """Run a constant statement with `%(name)s` placeholders, and return its rows if it has any."""
    database = connections[DEFAULT_DB_ALIAS]
    for name, value in parameters.items():
        if isinstance(value, datetime):
            parameters[name] = database.ops.adapt_datetimefield_value(value)
        elif isinstance(value, UUID) and not database.features.has_native_uuid_field:
            parameters[name] = value.hex
    cursor = database.cursor_for(sql) if hasattr(database, "cursor_for") else database.cursor()
    cursor.execute(sql, parameters)
    # psycopg's `description` would build an object for each column.
    has_rows = database.vendor != "postgresql" or cursor.cursor.rownumber is not None
    with database.wrap_database_errors:
        return cursor.cursor.fetchall() if has_rows else []


def ids_among(rows: models.QuerySet[Any], ids: Iterable[int | None]) -> set[int | None]:
    """Thousands of parameters take the ORM far longer than the database, so these go as text."""
    if not (listed := ",".join(f"{each:d}" for each in ids if each)):
        return set()
    return set(rows.filter(pk__in=RawSQL(listed, ())).values_list("pk", flat=True))


def as_utc(moment: datetime) -> datetime:
    """A time from `run_sql`. SQLite gives it without a zone."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def insert(instance: models.Model, unless: str = "") -> bool:
    """Save a new row, with a statement that is built only once.

    Given a SELECT as `unless`, it is False if that finds a row or a unique key is taken. Its
    placeholders are the instance's own columns.
    """
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert_statement(type(instance), instance.pk is not None, unless)
    values = {
        field.attname: field.get_db_prep_save(getattr(instance, field.attname), database)
        for field in fields
    }
    if database.vendor == "postgresql":
        [(instance.pk,)] = run_sql(f"{sql} RETURNING id", **values) or [(None,)]
    else:  # SQLite has RETURNING only from 3.35, and its writers queue only for a transaction
        with transaction.atomic(savepoint=False), database.cursor() as cursor:
            cursor.execute(sql, values)
            instance.pk = (instance.pk or cursor.lastrowid) if cursor.rowcount else None
    instance._state.adding, instance._state.db = instance.pk is None, DEFAULT_DB_ALIAS
    return instance.pk is not None


@cache
def _insert_statement(
    model: type[models.Model], has_id: bool, unless: str
) -> tuple[str, list[models.Field[Any, Any]]]:
    fields = [field for field in model._meta.concrete_fields if has_id or not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join(f"%({field.attname})s" for field in fields)
    condition = f"WHERE NOT EXISTS ({unless}) ON CONFLICT DO NOTHING" if unless else ""
    return f"INSERT INTO {model._meta.db_table} ({columns}) SELECT {values} {condition}", fields


def upsert(
    model: type[models.Model],
    keys: Sequence[str],
    values: Sequence[str],
    rows: Sequence[Sequence[int | str]],
) -> None:
    """Insert each row, or replace the `values` of the row that has its `keys`."""
    replace = ", ".join(f"{name} = excluded.{name}" for name in values)
    on_conflict = f"ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {replace}"
    insert_rows(model, [*keys, *values], rows, on_conflict)


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Rows, on_conflict: str = ""
) -> None:
    """Like `bulk_create`, for values that the database takes as they are."""
    start = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)})"
    if connection.vendor == "postgresql":
        _run_with_arrays(f"{start} {_select_from_arrays(model, *columns)} {on_conflict}", rows)
    else:
        _run_for_each(f"{start} VALUES ({', '.join(['%s'] * len(columns))}) {on_conflict}", rows)


def update_rows(
    model: type[models.Model],
    columns: Sequence[str],
    rows: Rows,
    keys: Sequence[str] = ("id",),
    *,
    add: bool = False,
) -> None:
    """Like `bulk_update`. Each row is the values to set or `add` in `columns`, then its `keys`."""
    table = model._meta.db_table
    left = {name: f"{name} = t.{name} +" if add else f"{name} =" for name in columns}
    if connection.vendor == "postgresql":
        values = ", ".join(f"{left[name]} given.{name}" for name in columns)
        given = f"({_select_from_arrays(model, *columns, *keys)}) given"
        same = " AND ".join(f"t.{key} = given.{key}" for key in keys)
        _run_with_arrays(f"UPDATE {table} t SET {values} FROM {given} WHERE {same}", rows)
    else:
        values = ", ".join(f"{left[name]} %s" for name in columns)
        same = " AND ".join(f"{key} = %s" for key in keys)
        _run_for_each(f"UPDATE {table} AS t SET {values} WHERE {same}", rows)


def add_to_counts(model: type[models.Model], count: str, keys: Sequence[str], rows: Rows) -> None:
    """Each row is a number to add, then a row's unique `keys`. An increase makes a missing row."""
    add = f"DO UPDATE SET {count} = {model._meta.db_table}.{count} + excluded.{count}"
    more, fewer = [row for row in rows if row[0] > 0], [row for row in rows if row[0] < 0]
    insert_rows(model, [count, *keys], more, f"ON CONFLICT ({', '.join(keys)}) {add}")
    # These cannot be upserts, since the row to insert would fail the count's check first.
    update_rows(model, [count], fewer, keys, add=True)


@cache
def _select_from_arrays(model: type[models.Model], *columns: str) -> str:
    types = {field.column: field.db_type(connection) for field in model._meta.concrete_fields}
    typed = ", ".join(f"{name}::{types[name]}" for name in columns)
    arrays = ", ".join(f"json_array_elements_text(%(array{n})s)" for n in range(len(columns)))
    return f"SELECT {typed} FROM ROWS FROM ({arrays}) AS arrays ({', '.join(columns)})"


def _run_with_arrays(sql: str, rows: Rows) -> None:
    """A JSON array for each column: psycopg takes as long over placeholders as Postgres does."""
    if rows:
        columns = enumerate(zip(*rows, strict=True))
        run_sql(sql, **{f"array{n}": orjson.dumps(values).decode() for n, values in columns})


def _run_for_each(sql: str, rows: Rows) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(sql, rows)

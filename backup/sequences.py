"""The last id that each table gave out. The log and the feed still name rows that were deleted."""

from collections.abc import Iterable

from django.db import connection
from django.db.models import Model

from common.db.sql import run_sql

_SEQUENCE = "pg_get_serial_sequence(%(table)s, 'id')"
_READ = {
    "postgresql": f"SELECT pg_sequence_last_value({_SEQUENCE})",
    "sqlite": "SELECT max(seq) FROM sqlite_sequence WHERE name = %(table)s",
}
_WRITE = {
    "postgresql": [f"SELECT setval({_SEQUENCE}, %(id)s)"],
    "sqlite": [
        "DELETE FROM sqlite_sequence WHERE name = %(table)s",
        "INSERT INTO sqlite_sequence VALUES (%(table)s, %(id)s)",
    ],
}


def read_last_ids(models: Iterable[type[Model]]) -> dict[str, int]:
    tables = [model._meta.db_table for model in models if model._meta.auto_field]
    ids = {table: run_sql(_READ[connection.vendor], table=table)[0][0] for table in tables}
    return {table: last for table, last in ids.items() if last}


def raise_last_ids(models: Iterable[type[Model]], wanted: dict[str, int]) -> None:
    present = read_last_ids(models)
    with connection.cursor() as cursor:
        for table, last in wanted.items():
            if last > present.get(table, 0):
                for statement in _WRITE[connection.vendor]:
                    cursor.execute(statement, {"table": table, "id": last})

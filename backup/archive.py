"""A backup that either database can write and either can read, so it is also the way to move.

The file is gzipped JSON Lines: the applied migrations and each table's last id; then for each table
a line that names its columns and a line for each row; then the number of rows. A restore rebuilds
the schema as it was, so a backup stays readable by later versions.
"""

import base64
import gzip
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import groupby, islice
from pkgutil import iter_modules
from typing import IO, Any

import orjson
from django.apps import apps
from django.apps.registry import Apps
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.core.management.commands import migrate
from django.db import DatabaseError, OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from backup.sequences import raise_last_ids, read_last_ids
from common.db.migrating import EmptyDatabaseState
from common.db.snapshots import snapshot
from common.language import translate as _

FORMAT = "patience-league backup 1"
ROWS_AT_A_TIME = 2000
LOCK_SECONDS = 30
SESSIONS = "sessions.session"
LEFT_OUT = (SESSIONS, "players.idempotencykey")  # short-lived, and a session would sign a reader in

Migrations = list[tuple[str, str]]


class BackupError(CommandError):
    """Says in one line why nothing was done. A command prints that, with no traceback."""


def write_backup(file: IO[bytes]) -> int:
    """One consistent moment of a league that may be running. Returns the number of rows."""
    with snapshot(), _server_side_cursors():
        loader = MigrationLoader(connection)
        if not (migrations := sorted(loader.applied_migrations)):
            raise BackupError(_("There is no league here. Check PATIENCE_DATA and DATABASE_URL."))
        models = _models(_schema_at(loader, migrations))
        header = {"format": FORMAT, "migrations": migrations, "last_ids": read_last_ids(models)}
        rows = 0
        with gzip.GzipFile(filename="", mode="wb", fileobj=file, compresslevel=3) as archive:
            archive.write(_line(header))
            for model in models:
                if (label := model._meta.label_lower) not in LEFT_OUT:
                    columns = [field.attname for field in _stored_fields(model)]
                    archive.write(_line({"table": label, "columns": columns}))
                    table = model._base_manager.order_by("pk").values_list(*columns)
                    for row in table.iterator(ROWS_AT_A_TIME):
                        archive.write(_line(row))
                        rows += 1
            archive.write(_line({"rows": rows}))
    return rows


def restore_backup(file: IO[bytes], check: Callable[[], object]) -> int:
    """Replace the league, and migrate it. `check` may refuse, while nothing else can write.

    It is one transaction, so a league that is running never sees the backup's older schema.
    """
    try:
        with gzip.GzipFile(fileobj=file) as archive:
            lines = map(orjson.loads, archive)
            migrations, last_ids = _read_header(next(lines, None))
            schema = _schema_at(MigrationLoader(connection), migrations)
            # SQLite can turn its checks off, as migrations need, only outside a transaction.
            with connection.constraint_checks_disabled(), transaction.atomic():
                tables = _lock_tables()
                check()
                _rebuild_tables(tables, migrations, schema)
                rows = _load_tables(lines, schema)
                connection.check_constraints()
                _execute(connection.ops.sequence_reset_sql(no_style(), _models(schema)))
                raise_last_ids(_models(schema), last_ids)
                call_command(_MigrateInOneTransaction(), verbosity=0, interactive=False)
    except (gzip.BadGzipFile, zlib.error, EOFError, orjson.JSONDecodeError):
        raise BackupError(_("The file is not a whole backup. Nothing was changed.")) from None
    except DatabaseError as error:
        reason = str(error).partition("\n")[0]
        raise BackupError(
            _("The database refused: {reason}. Nothing was changed.", reason=reason)
        ) from None
    return rows


def has_rows(*models: type[Model]) -> bool:
    """Whatever the schema's version, and even before there is one."""
    tables = connection.introspection.table_names()
    return any(model._meta.db_table in tables and model._base_manager.exists() for model in models)


def later_migration(migrations: Iterable[tuple[str, str]]) -> str | None:
    """The first of these that this version does not have. None is imported, to save memory."""
    known = {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in iter_modules([f"{app.path}/migrations"])
    }
    return min((".".join(key) for key in migrations if key not in known), default=None)


class _MigrateInOneTransaction(migrate.Command):
    def migration_progress_callback(self, action: str, *_: Any, **__: Any) -> None:
        if action == "apply_success":  # Postgres alters no table that has checks waiting
            connection.check_constraints()


@contextmanager
def _server_side_cursors() -> Iterator[None]:
    """They keep memory flat, and inside a transaction they are safe behind a pooler too."""
    settings = connection.settings_dict
    connection.settings_dict = settings | {"DISABLE_SERVER_SIDE_CURSORS": False}
    try:
        yield
    finally:
        connection.settings_dict = settings


def _line(value: object) -> bytes:
    return orjson.dumps(value, default=_as_text, option=orjson.OPT_APPEND_NEWLINE)


def _as_text(value: object) -> str:
    """A value that JSON has no type for, in the form that a field's `to_python` reads."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _schema_at(loader: MigrationLoader, migrations: Migrations) -> Apps:
    if later := later_migration(migrations):
        raise BackupError(
            _("The data comes from a later version, with {later}. Upgrade first.", later=later)
        )
    return loader.project_state(migrations).apps


def _models(schema: Apps) -> list[type[Model]]:
    models = schema.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def _stored_fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def _read_header(header: Any) -> tuple[Migrations, dict[str, int]]:
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BackupError(_("The file is not a backup. Nothing was changed."))
    return [(app, name) for app, name in header["migrations"]], header.get("last_ids", {})


def _lock_tables() -> list[str]:
    """All that migrations have made here, a later version's too. Returns their quoted names."""
    apps = {app for app, __ in MigrationRecorder(connection).applied_migrations()}
    prefixes = tuple(f"{app}_" for app in {*apps, "django"})
    names = connection.introspection.table_names()
    tables = [connection.ops.quote_name(name) for name in names if name.startswith(prefixes)]
    if connection.vendor != "postgresql" or not tables:
        return tables
    # All at once or none, since waiting for one while holding others would deadlock with a worker.
    deadline = time.monotonic() + LOCK_SECONDS
    while time.monotonic() < deadline:
        with suppress(OperationalError), transaction.atomic():
            _execute([f"LOCK TABLE {', '.join(tables)} NOWAIT"])
            return tables
        time.sleep(0.02)
    raise BackupError(_("Another program is using the database. Nothing was changed."))


def _rebuild_tables(present: list[str], migrations: Migrations, schema: Apps) -> None:
    """Drop the present tables, then create the backup's, empty."""
    cascade = "CASCADE" if connection.vendor == "postgresql" else ""
    _execute(f"DROP TABLE {table} {cascade}" for table in present)
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(step, back) for step, back in everything if (step.app_label, step.name) in migrations]
    executor.migrate(migrations, plan, EmptyDatabaseState())
    tables = (connection.ops.quote_name(model._meta.db_table) for model in _models(schema))
    _execute(f"DELETE FROM {table}" for table in tables)  # rows made by migrations
    connection.check_constraints()  # which defers again the foreign keys that migrations added


def _load_tables(lines: Iterator[Any], schema: Apps) -> int:
    """A dict is a table's heading or the final row count. A list is a row."""
    heading: dict[str, Any] = {}
    count = 0
    for kind, group in groupby(lines, type):
        if kind is dict:
            *_, heading = group  # an empty table's heading is followed at once by the next
        else:
            try:
                count += _insert(schema.get_model(heading["table"]), heading["columns"], group)
            except (LookupError, TypeError, ValueError, ValidationError):
                raise EOFError from None  # damage that the checksum, at the end, has yet to show
    if heading.get("rows") != count:  # an interrupted backup can still be a valid gzip file
        raise EOFError
    return count


def _insert(model: type[Model], columns: list[str], rows: Iterator[list[Any]]) -> int:
    """Plain SQL, because the ORM would give `auto_now` fields new values."""
    by_name = {field.attname: field for field in _stored_fields(model)}
    fields = [by_name[column] for column in columns]
    quoted, count = connection.ops.quote_name, 0
    names = ", ".join(quoted(str(field.column)) for field in fields)
    placeholders = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quoted(model._meta.db_table)} ({names}) VALUES ({placeholders})"
    with connection.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_A_TIME)):
            cursor.executemany(sql, [list(map(_for_database, fields, row)) for row in batch])
            count += len(batch)
    return count


def _for_database(field: "Field[Any, Any]", value: Any) -> Any:
    return None if value is None else field.get_db_prep_save(field.to_python(value), connection)


def _execute(statements: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)

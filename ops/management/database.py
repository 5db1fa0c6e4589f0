import logging
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from backup.archive import later_migration
from common.db.migrating import EmptyDatabaseState

logger = logging.getLogger(__name__)


def require_database() -> None:
    """Fail in one line, naming the variable to look at."""
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        variable = "DATABASE_URL" if connection.vendor == "postgresql" else "PATIENCE_DATA"
        reason = str(error).partition("\n")[0]
        raise CommandError(f"Cannot open the database of {variable}: {reason}") from None


def create_tables_if_new() -> None:
    """A head start for `migrate`, which must follow to add the permissions."""
    if not MigrationRecorder(connection).has_table():
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes(), state=EmptyDatabaseState())


def refuse_later_schema() -> None:
    if later := later_migration(MigrationRecorder(connection).applied_migrations()):
        raise CommandError(
            f"A later version has migrated this database ({later}), and this one would damage "
            "it. Install that version again, or restore the backup made before the upgrade: "
            "patience manage restore --replace FILE"
        )


def exit_on_later_schema() -> None:
    """As a web server or worker starts. They outlast outages, so a database may be away."""

    def check() -> None:
        with suppress(DatabaseError), closing(connection):
            refuse_later_schema()

    with ThreadPoolExecutor() as thread:  # an ASGI server may import us inside its event loop
        if error := thread.submit(check).exception():
            sys.exit(str(error))


def empty_write_ahead_log() -> None:
    """Once the league has stopped. People copy league.sqlite3 alone, so it must hold everything."""
    if connection.vendor != "sqlite":
        return
    try:
        with closing(connection), connection.cursor() as cursor:
            is_busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_busy:
            raise DatabaseError("another program is using it")
    except DatabaseError as error:
        logger.error("league.sqlite3 is not whole without league.sqlite3-wal: %s", error)

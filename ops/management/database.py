import logging
from contextlib import closing

from django.core.management.base import CommandError
from django.db import DatabaseError, connection

logger = logging.getLogger(__name__)


def require_database() -> None:
    """Fail in one line, naming the variable to look at."""
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        variable = "DATABASE_URL" if connection.vendor == "postgresql" else "PATIENCE_DATA"
        reason = str(error).partition("\n")[0]
        raise CommandError(f"Cannot open the database of {variable}: {reason}") from None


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

from django.core.management.base import CommandError
from django.db import DatabaseError, connection


def require_database() -> None:
    """Fail in one line, naming the variable to look at."""
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        variable = "DATABASE_URL" if connection.vendor == "postgresql" else "PATIENCE_DATA"
        reason = str(error).partition("\n")[0]
        raise CommandError(f"Cannot open the database of {variable}: {reason}") from None

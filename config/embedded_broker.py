"""The broker without Redis: kombu's SQL transport, on a SQLite file of its own."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from kombu import Connection
from kombu.transport.sqlalchemy import Transport

BUSY_SECONDS = 20


def celery_settings() -> dict[str, Any]:
    Transport.polling_interval = 0.1  # as a transport option, kombu passes it on to SQLAlchemy
    return {
        "broker_url": f"sqla+sqlite:///{_path()}",
        "broker_transport_options": {"connect_args": {"timeout": BUSY_SECONDS}},
    }


def create(queues: tuple[str, ...]) -> None:
    """Make the file before any process uses it, since kombu's own set-up races with itself."""
    with closing(sqlite3.connect(_path(), timeout=BUSY_SECONDS)) as database:
        database.execute("PRAGMA journal_mode=WAL")
    with Connection(celery_settings()["broker_url"]) as connection:
        for name in queues:
            connection.default_channel.queue_declare(name)  # type: ignore[attr-defined]


def purge_delivered() -> None:
    """Kombu marks a delivered message but never deletes it."""
    with closing(sqlite3.connect(_path(), timeout=BUSY_SECONDS)) as database, database:
        database.execute("DELETE FROM kombu_message WHERE NOT visible")


def _path() -> Path:
    return settings.DATA_FOLDER / "broker.sqlite3"

"""The broker without Redis: a kombu transport on a SQLite file of its own.

Kombu's SQLAlchemy transport takes the write lock and milliseconds of CPU for every poll, and keeps
each message for ever. Here an idle poll is one small read, and a message goes once delivered.
"""

import logging
import sqlite3
from queue import Empty
from typing import Any

from django.conf import settings
from kombu.transport import virtual
from kombu.utils import json

logger = logging.getLogger(__name__)

BUSY_SECONDS = 1
_SCHEMA = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA wal_autocheckpoint = 100;
    PRAGMA journal_size_limit = 0;
    CREATE TABLE IF NOT EXISTS messages (
        id INTEGER PRIMARY KEY, queue TEXT, call TEXT, payload TEXT, UNIQUE (queue, call)
    );
"""


class Channel(virtual.Channel):
    def __init__(self, connection: "Transport", **options: Any) -> None:
        super().__init__(connection, **options)
        self._database = sqlite3.connect(
            settings.DATA_FOLDER / "broker.sqlite3",
            timeout=BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,  # kombu's pool lends a channel to one thread at a time
        )
        self._database.executescript(_SCHEMA)

    def _put(self, queue: str, message: dict[str, Any], **options: Any) -> None:
        """A call that is already waiting keeps its place, so the file cannot grow."""
        self._write(
            "INSERT INTO messages (queue, call, payload) VALUES (?, ?, ?)"
            " ON CONFLICT (queue, call) DO UPDATE SET payload = excluded.payload",
            (queue, f"{message['headers'].get('task')} {message['body']}", json.dumps(message)),
        )

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        waiting = "SELECT id, payload FROM messages WHERE queue = ? ORDER BY id LIMIT 1"
        for row in self._database.execute(waiting, (queue,)).fetchall():
            if self._write("DELETE FROM messages WHERE id = ? AND payload = ?", row):
                return json.loads(row[1])
        raise Empty

    def _size(self, queue: str) -> int:
        count = "SELECT count(*) FROM messages WHERE queue = ?"
        return int(self._database.execute(count, (queue,)).fetchall()[0][0])

    def _purge(self, queue: str) -> int:
        return self._write("DELETE FROM messages WHERE queue = ?", (queue,))

    def _write(self, sql: str, parameters: tuple[object, ...]) -> int:
        """Count the rows changed. A full disk changes none, and beat sends the call again."""
        try:
            return self._database.execute(sql, parameters).rowcount
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
                raise
            logger.error("The broker cannot write: %s", error)
            return 0

    def close(self) -> None:
        super().close()
        self._database.close()


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "sqlite"
    connection_errors = (sqlite3.OperationalError,)
    polling_interval = 0.04

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        # A prefork worker takes its next message only after this returns, and would wait 2 s.
        super().drain_events(connection, timeout=self.polling_interval)

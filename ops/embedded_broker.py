"""The broker without Redis: a kombu transport on a SQLite file of its own.

Kombu's SQLAlchemy transport takes the write lock and milliseconds of CPU for every poll, and keeps
each message for ever. Here a sender wakes the worker, and a message goes once delivered.

The file holds nothing that must last, so whichever process finds it damaged replaces it.
"""

import logging
import socket
import sqlite3
from pathlib import Path
from queue import Empty
from select import select
from typing import Any

from django.conf import settings
from kombu.transport import virtual
from kombu.utils import json

from common import wakeups
from common.files import file_lock

logger = logging.getLogger(__name__)

BUSY_SECONDS = 1
POLL_SECONDS = 0.04  # for a worker that cannot be woken
_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE)
# A damaged schema gives a plain error, and a damaged header can make the file read-only.
_DAMAGED = (
    *(sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_CORRUPT_INDEX, sqlite3.SQLITE_NOTADB),
    *(sqlite3.SQLITE_ERROR, sqlite3.SQLITE_READONLY),
)
_SCHEMA = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA wal_autocheckpoint = 100;
    PRAGMA journal_size_limit = 0;
    CREATE TABLE IF NOT EXISTS messages (
        id INTEGER PRIMARY KEY, queue TEXT, call TEXT, payload TEXT, UNIQUE (queue, call)
    );
"""


class BrokerFile:
    """A connection to whichever file has the name now."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._database: sqlite3.Connection | None = None
        self._inode: int | None = None

    def run(self, sql: str, *parameters: object) -> tuple[list[Any], int]:
        """The rows read and the number changed. Beat sends again whatever is lost here."""
        try:
            if self._database is None or self._inode != self._inode_now():
                self._database = self._open()
            cursor = self._database.execute(sql, parameters)
            return cursor.fetchall(), cursor.rowcount
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)  # text is not UTF-8
            if code in _FULL:
                logger.error("The broker cannot write: %s", error)
            elif code in _DAMAGED:
                logger.error("Replacing %s, which is damaged.", self._path.name)
                self._discard()
            else:
                raise
            return [], 0

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _open(self) -> sqlite3.Connection:
        self.close()
        with file_lock(self._path.with_suffix(".lock")):
            if not self._path.exists():  # others may still have the last file's log open
                for suffix in ("-wal", "-shm"):
                    Path(f"{self._path}{suffix}").unlink(missing_ok=True)
            database = sqlite3.connect(
                self._path,
                timeout=BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,  # kombu's pool lends a channel to one thread at a time
            )
            self._inode = self._inode_now()
            database.executescript(_SCHEMA)
        return database

    def _discard(self) -> None:
        with file_lock(self._path.with_suffix(".lock")):
            if self._inode == self._inode_now():  # else another process has replaced it
                self._path.unlink(missing_ok=True)
        self.close()

    def _inode_now(self) -> int | None:
        try:
            return self._path.stat().st_ino
        except FileNotFoundError:
            return None


class Channel(virtual.Channel):
    def __init__(self, connection: "Transport", **options: Any) -> None:
        super().__init__(connection, **options)
        self._file = BrokerFile(settings.DATA_FOLDER / "broker.sqlite3")
        self._file.run("SELECT 1")  # so that `prepare` hears of a file that cannot be opened
        self._listeners: dict[str, socket.socket | None] = {}

    def basic_consume(self, queue: str, *arguments: Any, **options: Any) -> Any:
        if queue not in self._listeners:
            self._listeners[queue] = wakeups.listen_for(queue)
        return super().basic_consume(queue, *arguments, **options)

    def listeners(self) -> list[socket.socket | None]:
        """A prefork worker that is full must poll, since nothing wakes it when it has room."""
        return list(self._listeners.values()) if self.qos.can_consume() else [None]

    def _put(self, queue: str, message: dict[str, Any], **options: Any) -> None:
        """A call that is already waiting keeps its place, so the file cannot grow."""
        self._file.run(
            "INSERT INTO messages (queue, call, payload) VALUES (?, ?, ?)"
            " ON CONFLICT (queue, call) DO UPDATE SET payload = excluded.payload",
            queue,
            f"{message['headers'].get('task')} {message['body']}",
            json.dumps(message),
        )
        wakeups.wake(queue)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        waiting = "SELECT id, payload FROM messages WHERE queue = ? ORDER BY id LIMIT 1"
        for row in self._file.run(waiting, queue)[0]:
            if self._file.run("DELETE FROM messages WHERE id = ? AND payload IS ?", *row)[1]:
                return json.loads(row[1])
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._file.run("SELECT id FROM messages WHERE queue = ?", queue)[0])

    def _purge(self, queue: str) -> int:
        return self._file.run("DELETE FROM messages WHERE queue = ?", queue)[1]

    def close(self) -> None:
        super().close()
        self._file.close()
        for listener in filter(None, self._listeners.values()):
            listener.close()


class Transport(virtual.Transport):
    Channel = Channel
    channels: Any
    cycle: Any
    driver_type = driver_name = "sqlite"
    connection_errors = (sqlite3.OperationalError,)

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        """Deliver a message, or else wait until there may be one."""
        try:
            self.cycle.get(self._deliver)
        except Empty:
            listeners = [each for channel in self.channels for each in channel.listeners()]
            ready = [each for each in listeners if each]
            seconds = self.polling_interval if ready == listeners else POLL_SECONDS
            for listener in select(ready, [], [], seconds)[0]:
                wakeups.clear(listener)
            raise TimeoutError from None

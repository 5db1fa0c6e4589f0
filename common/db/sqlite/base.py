"""SQLite for several processes: writers take turns, and no checkpoint runs beside a write."""

import fcntl
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from threading import Lock
from typing import Any

from django.db.backends.sqlite3 import base

MAX_LOG_BYTES = 4 * 1024 * 1024  # about where SQLite itself would checkpoint
TURN_SECONDS = 0.05

_writing = Lock()  # held by the thread of this process whose transaction is open


class DatabaseWrapper(base.DatabaseWrapper):
    _is_writing = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        database: sqlite3.Connection = super().get_new_connection(conn_params)
        database.executescript(
            f"""
            PRAGMA synchronous = FULL;  -- a commit survives a power cut, whatever the build
            PRAGMA fullfsync = ON;  -- macOS's plain fsync stops at the drive's cache
            PRAGMA wal_autocheckpoint = 0;  -- see _checkpoint
            PRAGMA journal_size_limit = {MAX_LOG_BYTES};  -- a log that starts again shrinks
            """
        )
        return database

    def _start_transaction_under_autocommit(self) -> None:
        """SQLite keeps no queue: each writer sleeps and tries again, so one that works in batches
        can keep the others out for seconds. Here only the first in line tries, under a lock on the
        database's folder, and a writer that has just committed joins the line behind it.
        """
        folder = os.open(Path(self.settings_dict["NAME"]).parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            # A thread is woken as its sibling commits. In SQLite it would oversleep.
            self._is_writing = _writing.acquire(timeout=TURN_SECONDS)
            if self._log_bytes() > MAX_LOG_BYTES:
                self._checkpoint()
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._stop_writing()
            raise
        finally:
            os.close(folder)

    def _set_autocommit(self, autocommit: bool) -> None:
        """Django calls this as a transaction ends."""
        self._stop_writing()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        self._stop_writing()
        super()._close()  # type: ignore[misc]

    def _stop_writing(self) -> None:
        if self._is_writing:
            self._is_writing = False
            _writing.release()

    def _log_bytes(self) -> int:
        try:
            return Path(f"{self.settings_dict['NAME']}-wal").stat().st_size
        except FileNotFoundError:
            return 0

    def _checkpoint(self) -> None:
        """Before SQLite 3.51.3, a write that races a checkpoint can corrupt the file:
        https://sqlite.org/wal.html#walresetbug. So this connection holds the write lock while
        another checkpoints. Only a transaction that begins afterwards can start the log again.
        """
        with self.wrap_database_errors:
            self.connection.execute("BEGIN IMMEDIATE")
            try:
                with (
                    suppress(sqlite3.OperationalError),  # a full disk: the log still has it all
                    closing(self.get_new_connection(self.get_connection_params())) as other,
                ):
                    other.execute("PRAGMA wal_checkpoint(PASSIVE)")
            finally:
                self.connection.rollback()

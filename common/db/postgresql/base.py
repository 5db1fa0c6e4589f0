import select
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper
from django.db.utils import DatabaseErrorWrapper
from django.utils.functional import cached_property

# Django's own loader of times is Python, and would run for every row of a board.
_TIMESTAMP = psycopg.postgres.types["timestamptz"].oid
_NATIVE_LOADER: Any = psycopg.adapters.get_loader(_TIMESTAMP, psycopg.pq.Format.TEXT)


class _Errors(DatabaseErrorWrapper):
    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        # Postgres has no code for a write past a quota or a file size limit, and calls it an
        # internal error. It is an outage like a full disk, and no fault of the request.
        if kind is psycopg.errors.InternalError_:
            kind = psycopg.OperationalError
        super().__exit__(kind, error, traceback)


class DatabaseWrapper(base.DatabaseWrapper):
    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return _Errors(self)

    def is_usable(self) -> bool:
        """Asked before each request. A server that drops a connection says so or hangs up, so a
        socket with nothing to read is a live one, and needs no round trip."""
        if self.connection is not None and not self.errors_occurred and not self.connection.closed:
            socket = select.poll()
            socket.register(self.connection.fileno(), select.POLLIN)
            if not socket.poll(0):
                return True
        return super().is_usable()

    def init_connection_state(self) -> None:
        super().init_connection_state()
        self._cursors: dict[str, Any] = {}

    def cursor_for(self, sql: str) -> CursorWrapper:
        """A cursor that is kept for one statement, so psycopg looks up its adapters only once.

        It binds on the server, so Postgres plans the statement only once too.
        """
        self.close_if_health_check_failed()
        self.ensure_connection()
        if sql not in self._cursors:
            with self.wrap_database_errors:
                self._cursors[sql] = cursor = psycopg.Cursor(self.connection)
            cursor.adapters.register_loader(_TIMESTAMP, _NATIVE_LOADER)
        wrap = self.make_debug_cursor if self.queries_logged else self.make_cursor
        return wrap(self._cursors[sql])

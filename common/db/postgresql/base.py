import select
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper

# Django's own loader of times is Python, and would run for every row of a board.
_TIMESTAMP = psycopg.postgres.types["timestamptz"].oid
_NATIVE_LOADER: Any = psycopg.adapters.get_loader(_TIMESTAMP, psycopg.pq.Format.TEXT)


class DatabaseWrapper(base.DatabaseWrapper):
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

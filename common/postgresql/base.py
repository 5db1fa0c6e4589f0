import select

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper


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

    def preparing_cursor(self) -> CursorWrapper:
        """One that binds on the server, so that a statement run often is planned only once."""
        wrapper = self.cursor()
        wrapper.cursor = psycopg.Cursor(self.connection)
        return wrapper

import fcntl
import os
from pathlib import Path

from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    def _start_transaction_under_autocommit(self) -> None:
        """SQLite keeps no queue: each writer sleeps and tries again, so one that works in batches
        can keep the others out for seconds. Here only the first in line tries, under a lock on the
        database's folder, and a writer that has just committed joins the line behind it.
        """
        folder = os.open(Path(self.settings_dict["NAME"]).parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        finally:
            os.close(folder)

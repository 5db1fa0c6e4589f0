import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from ops.backups import BackupError, write_backup
from ops.management.database import require_database


class Command(BaseCommand):
    help = "Write the whole league to one file, for restore. The league may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="A new file, or - for standard output.")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        require_database()
        try:
            if file == "-":
                write_backup(sys.stdout.buffer)
            else:
                self.stdout.write(f"Saved {_save(Path(file))} rows in {file}.")
        except BackupError as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None


def _save(path: Path) -> int:
    """The name appears only once the file is whole. Its owner alone may read it."""
    if path.exists():
        raise BackupError(f"{path} exists already. Give a new name.")
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=path.parent) as drafts:
        draft = Path(drafts, path.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            rows = write_backup(file)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(path)
    return rows

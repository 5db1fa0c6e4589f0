import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from backup.archive import write_backup
from backup.folder import save_backup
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
                self.stdout.write(f"Saved {save_backup(Path(file))} rows in {file}.")
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None

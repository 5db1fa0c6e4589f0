from typing import Any

import click
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from backup.archive import BackupError, has_rows, restore_backup
from games.models import Deal
from ops.locks import lock_folder
from ops.management.database import require_database
from players.models import Player


class Command(BaseCommand):
    help = "Load a backup, made on either database, into an empty one. Stop the league first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="A backup, or - for standard input.")
        parser.add_argument(
            "--replace", action="store_true", help="Erase the league that the database holds."
        )

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        def check() -> None:
            if not replace and has_rows(Player, Deal):
                raise BackupError(
                    "The database already holds a league. To erase it, add --replace."
                )

        require_database()
        try:
            with lock_folder(settings.DATA_FOLDER), click.open_file(file, "rb") as backup:
                rows = restore_backup(backup, check)
        except click.ClickException as error:  # a server is using the folder
            raise CommandError(str(error)) from None
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        self.stdout.write(f"Restored {rows} rows.")

from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import migrate

from backup.archive import BackupError, has_rows
from backup.folder import Reason, back_up
from ops.management.database import refuse_later_schema, require_database
from players.models import Player


class Command(migrate.Command):
    help = "Back the league up if its schema is to change, then update the schema."

    def handle(self, *args: Any, **options: Any) -> None:
        require_database()
        refuse_later_schema()
        self._needs_backup = bool(settings.BACKUPS_FOLDER) and has_rows(Player)
        super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **options: Any) -> None:
        if self._needs_backup and action in ("apply_start", "unapply_start"):
            self._needs_backup = False
            self._back_up()
        super().migration_progress_callback(action, *args, **options)

    def _back_up(self) -> None:
        assert settings.BACKUPS_FOLDER
        try:
            path = back_up(settings.BACKUPS_FOLDER, Reason.UPGRADE)
        except BackupError as error:
            raise CommandError(
                f"Nothing was migrated, since the backup failed. {error} "
                "PATIENCE_BACKUPS names another folder, or is off."
            ) from None
        self.stdout.write(f"Backed up to {path} before migrating.")

from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from backup.archive import BackupError, has_rows, later_migration
from backup.folder import Reason, back_up
from ops.management.database import require_database
from players.models import Player


class Command(migrate.Command):
    help = "Back the league up if its schema is to change, then update the schema."

    def handle(self, *args: Any, **options: Any) -> None:
        require_database()
        loader = MigrationLoader(connection)
        if later := later_migration(loader, loader.applied_migrations):
            raise CommandError(
                f"A later version has migrated this database ({later}), and this one would damage "
                "it. Install that version again, or restore the backup made before the upgrade: "
                "patience manage restore --replace FILE"
            )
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

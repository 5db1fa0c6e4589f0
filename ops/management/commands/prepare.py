from typing import Any

from celery import current_app
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from kombu.exceptions import OperationalError

from backup.folder import upload_path
from games.schedule import fill_gaps
from ops.cli.workers import warm_up_solver
from ops.management.database import create_tables_if_new, require_database


class Command(BaseCommand):
    help = "Everything that comes before serving: check, back up, migrate, and deal today's games."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--address", help="Print the set-up link for this address, if needed.")

    def handle(self, *args: Any, **options: Any) -> None:
        require_database()
        _require_broker()
        create_tables_if_new()
        call_command("migrate", verbosity=0, interactive=False)
        upload_path().unlink(missing_ok=True)  # one that was never finished
        if list(fill_gaps(days_ahead=0)):
            warm_up_solver()  # compiling the rest would cost the workers 20 MB for good
        if address := options.get("address"):
            call_command("setup_link", address=address, if_needed=True, stdout=self.stdout)


def _require_broker() -> None:
    try:
        with current_app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except OperationalError as error:
        variable = "REDIS_URL" if settings.REDIS_URL else "PATIENCE_DATA"
        raise CommandError(f"Cannot open the broker of {variable}: {error}") from None

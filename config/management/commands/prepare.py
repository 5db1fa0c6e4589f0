from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError, connection

from config.celery import QUEUES


class Command(BaseCommand):
    help = "Everything that comes before serving: migrate, compile the solver, deal today's games."

    def handle(self, *args: Any, **options: Any) -> None:
        from cardrules import solver

        try:
            connection.ensure_connection()
        except OperationalError as error:
            variable = "DATABASE_URL" if connection.vendor == "postgresql" else "PATIENCE_DATA"
            reason = str(error).splitlines()[0]
            raise CommandError(f"Cannot open the database of {variable}: {reason}") from None
        call_command("migrate", verbosity=0, interactive=False)
        if not settings.REDIS_URL:
            from config import embedded_broker

            embedded_broker.create(QUEUES)
        solver.warm_up()  # once here, rather than in every worker at the same time
        call_command("fill_schedule", days=0, verbosity=0)

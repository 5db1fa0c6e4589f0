from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from ops.web.processes import run_web


class Command(BaseCommand):
    help = "Run the production web server alone, with no workers and no beat."
    requires_system_checks = []  # they would import the metrics before these have their folder

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", default=8000, type=int)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        run_web(host, port, preload=True)

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from games import schedule


class Command(BaseCommand):
    help = "Give every day from today on a challenge for each running ruleset."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days", type=int, default=settings.DAYS_AHEAD, help="How far ahead; 0 for today."
        )

    def handle(self, *args: Any, days: int, verbosity: int, **options: Any) -> None:
        for day, ruleset in schedule.fill_gaps(days):
            if verbosity:
                self.stdout.write(f"Scheduled {ruleset.id} for {day}.")

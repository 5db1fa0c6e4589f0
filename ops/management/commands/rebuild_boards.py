from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from leaderboards.ranking.rebuild import rebuild_boards
from matches.checking import checks


class Command(BaseCommand):
    help = "Recount points, boards, standings and matches from the results, and report differences."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="Change nothing; fail if anything differs."
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        differences = rebuild_boards(keep=not check, also=checks())
        for difference in differences:
            self.stdout.write(difference)
        if differences and check:
            raise CommandError(f"Differences: {len(differences)}. Run without --check to repair.")
        self.stdout.write(f"Repaired: {len(differences)}." if differences else "No differences.")

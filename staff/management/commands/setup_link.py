from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from common.urls import public_url
from staff.organising.setup import LASTS_HOURS, issue_setup_code


class Command(BaseCommand):
    help = "Print a one-time link to the set-up page. It replaces the last one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--address",
            help="Where a browser finds the league, if PATIENCE_URL does not say.",
        )
        parser.add_argument(
            "--if-needed", action="store_true", help="Say nothing if there is a staff account."
        )

    def handle(self, *args: Any, address: str | None, if_needed: bool, **options: Any) -> None:
        if code := issue_setup_code():
            # After the #, so that it stays out of request logs.
            link = f"{(address or public_url()).rstrip('/')}/admin/setup/#{code}"
            self.stdout.write(
                f"To set up your league, open this link. It works once, within {LASTS_HOURS} "
                f"hours:\n  {link}"
            )
        elif not if_needed:
            raise CommandError(
                "This league has a staff account, so it is set up. For a forgotten password, "
                "run: patience manage changepassword NAME"
            )

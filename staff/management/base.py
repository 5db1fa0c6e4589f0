"""What the staff commands share: a verb, who is acting, and refusals without a traceback."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from django.core.management.base import BaseCommand, CommandError, CommandParser

from cardrules.errors import RulesError
from common.problems import Problem
from league.settings import local_date
from players.models import Player
from staff.curation.dates import read_date
from staff.curation.decks import ruleset_named
from staff.roles import Role, has_role
from staff.team import player_named

MOST_LISTED = 10_000

Value = TypeVar("Value")


def _argument_type(read: Callable[[str], Value]) -> Callable[[str], Value]:
    """argparse would replace the reader's message with one of its own."""

    def convert(text: str) -> Value:
        try:
            return read(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def _read_count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_LISTED):
        raise ValueError(f"Give a number from 1 to {MOST_LISTED}.")
    return int(text)


a_count = _argument_type(_read_count)
a_day = _argument_type(lambda text: read_date(text, today=local_date()))
a_ruleset = _argument_type(ruleset_named)


def read_file(path: Path, max_bytes: int) -> bytes:
    """One byte past the limit is enough for a reader to refuse it."""
    try:
        with click.open_file(path, "rb") as file:  # `-` is standard input
            return bytes(file.read(max_bytes + 1))
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None


class StaffCommand(BaseCommand):
    role: Role
    by: Player | None

    def add_arguments(self, parser: CommandParser) -> None:
        self._verbs = parser.add_subparsers(required=True, metavar="VERB")
        self.add_verbs()

    def add_verbs(self) -> None:
        raise NotImplementedError

    def verb(
        self, name: str, run: Callable[[argparse.Namespace], None], help: str
    ) -> CommandParser:
        parser: CommandParser = self._verbs.add_parser(name, help=help, description=help)
        parser.add_argument("--by", metavar="NAME", help="The staff member to log it under.")
        parser.set_defaults(run=run)
        return parser

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.by = player_named(options["by"]) if options["by"] else None
            if self.by and not has_role(self.by, self.role):
                raise CommandError(f"{self.by} is not among the {self.role.group.lower()}.")
            options["run"](argparse.Namespace(**options))
        except (Problem, RulesError) as refusal:
            raise CommandError(str(refusal)) from None

    def say(self, *columns: object) -> None:
        self.stdout.write("\t".join(map(str, columns)))

"""Options and file handling that several commands share."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast

import click

from cardrules.cards import Deck
from cardrules.errors import RulesError
from cardrules.files.deals import read_deal
from cardrules.files.tokens import MAX_FILE_BYTES
from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset

rules_option = click.option(
    "--rules",
    "ruleset",
    required=True,
    type=click.Choice(list(RULESETS)),
    callback=lambda _context, _option, name: RULESETS[name],
    help="The ruleset.",
)
partial_option = click.option(
    "--partial", is_flag=True, help="Accept fewer than 52 cards, where the ruleset allows it."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def escape_what_cannot_be_encoded() -> None:
    """Names and titles come in any script, and not every locale is UTF-8."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@contextmanager
def reading(path: str) -> Iterator[BinaryIO]:
    """Open a file, or standard input for `-`. Whatever goes wrong with it names the file."""
    try:
        with click.open_file(path, "rb") as file:
            yield cast(BinaryIO, file)
    except OSError as error:
        raise click.ClickException(f"{printable(path)}: {error.strerror}.") from None
    except RulesError as error:
        raise click.ClickException(f"{printable(path)}: {error}") from None


def load_deal(path: str, ruleset: Ruleset, partial: bool) -> Deck:
    with reading(path) as file:
        return read_deal(file.read(MAX_FILE_BYTES + 1), ruleset, partial=partial).deck

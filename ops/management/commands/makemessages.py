from pathlib import Path

from django.core.management.base import CommandParser
from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Django's, but sorted and with no line numbers, dates or guesses, so that changes merge."""

    msgmerge_options = ["-q", "--backup=none", "--update", "--no-fuzzy-matching", "--sort-output"]
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=translate_lazy"]

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(
            all=True,
            no_location=True,
            no_obsolete=True,
            no_wrap=True,
            ignore_patterns=["benchmarks", "examples", "node_modules", "static", "tests"],
        )

    def write_po_file(self, potfile: str, locale: str) -> None:
        template = Path(potfile)
        lines = template.read_text("utf-8").splitlines(keepends=True)
        undated = (line for line in lines if not line.startswith('"POT-Creation-Date'))
        template.write_text("".join(undated), "utf-8")
        super().write_po_file(potfile, locale)

import os
import sys
from importlib import import_module

import click


def load_settings() -> None:
    """Stop with one line, and no traceback, if a setting is bad."""
    from config.environment import BadSetting

    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings"))
    except BadSetting as error:
        sys.exit(f"Error: {error}")


def run_django(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line

    load_settings()
    execute_from_command_line(arguments)


@click.command(
    context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False},
    add_help_option=False,
)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run a Django management command, on the same data as serve."""
    run_django(["patience manage", *arguments])

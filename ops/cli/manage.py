import click

from ops.cli.options import escape_what_cannot_be_encoded


def run_django(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line

    from common.environment import load_settings

    load_settings()
    escape_what_cannot_be_encoded()
    execute_from_command_line(arguments)


@click.command(
    context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False},
    add_help_option=False,
)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run a Django management command, on the same data as serve."""
    run_django(["patience manage", *arguments])

from contextlib import suppress

import click

from cli.options import printable


@click.command()
@click.option(
    "--server",
    "url",
    metavar="URL",
    default="http://127.0.0.1:8000",
    envvar="PATIENCE_SERVER",
    show_default=True,
    show_envvar=True,
)
def play(url: str) -> None:
    """Play today's challenges in the terminal."""
    from rich.console import Console

    from clients.terminal.menu import run_menu
    from clients.terminal.server import Refused, Server, Unreachable

    try:
        with suppress(EOFError, KeyboardInterrupt):  # every move is already on the server
            run_menu(Server(url), Console(highlight=False))
    except (Unreachable, Refused, OSError, UnicodeError) as error:
        raise click.ClickException(printable(str(error))) from None

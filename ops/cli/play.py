from contextlib import suppress

import click

from ops.cli.options import printable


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
@click.option(
    "--join",
    "invitation",
    metavar="CODE_OR_LINK",
    help="Enter an event, a race, a duel or the league, or sign in. A link names its server too.",
)
def play(url: str, invitation: str | None = None) -> None:
    """Play today's challenges, duels, events and races in the terminal."""
    from rich.console import Console

    from clients.terminal.entering import read_invitation
    from clients.terminal.menu import run_menu
    from clients.terminal.server import Refused, Server, Unreachable

    if invitation:
        url = read_invitation(invitation).server_url or url
    try:
        with suppress(EOFError, KeyboardInterrupt):  # every move is already on the server
            run_menu(Server(url), Console(highlight=False), invitation)
    except (Unreachable, Refused, OSError, UnicodeError) as error:
        raise click.ClickException(printable(str(error))) from None

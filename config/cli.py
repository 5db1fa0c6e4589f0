"""The `patience` command. Each subcommand imports Django or Numba only if it needs them."""

from typing import Any

import click

from cardrules.errors import RulesError
from config.commands.audit import audit
from config.commands.manage import manage
from config.commands.options import escape_what_cannot_be_encoded
from config.commands.play import play
from config.commands.replay import replay
from config.commands.serve import serve
from config.commands.solve import solve


class Patience(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RulesError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Patience, commands=[serve, play, solve, replay, audit, manage])
@click.version_option(package_name="patience-league")
def main() -> None:
    """Patience League: a daily solitaire competition with a proven par."""
    escape_what_cannot_be_encoded()

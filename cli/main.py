from typing import Any

import click

from cardrules.errors import RulesError
from cli.audit import audit
from cli.manage import manage
from cli.options import escape_what_cannot_be_encoded
from cli.play import play
from cli.replay import replay
from cli.serve import serve
from cli.solve import solve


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

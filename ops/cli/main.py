from typing import Any

import click

from cardrules.errors import RulesError
from ops.cli.audit import audit
from ops.cli.manage import manage
from ops.cli.options import escape_what_cannot_be_encoded
from ops.cli.play import play
from ops.cli.replay import replay
from ops.cli.serve import serve
from ops.cli.solve import solve


class Patience(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RulesError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Patience, commands=[serve, play, solve, replay, audit, manage])
@click.version_option(package_name="patience-league")
def main() -> None:
    """Patience League: a self-hosted daily solitaire competition."""
    escape_what_cannot_be_encoded()

import click

from cardrules.files.audit import audit as audit_file
from cli.options import printable, reading


@click.command()
@click.argument("file")
def audit(file: str) -> None:
    """Re-verify an exported board: its commitment, every game and every rank."""
    with reading(file) as export:
        found = audit_file(export)
    click.echo(f"{printable(found.challenge)} is sound. Results replayed: {found.results}.")
    click.echo(f"Compare this with the commitment published on the day: {found.commitment}")

import click

from cardrules.files.event_audit import EventAudit
from cardrules.files.exports import audit_export
from ops.cli.options import printable, reading


@click.command()
@click.argument("file")
def audit(file: str) -> None:
    """Re-verify an exported day or event: its commitments, every game and every rank."""
    with reading(file) as export:
        found = audit_export(export)
    if isinstance(found, EventAudit):
        click.echo(f"{printable(found.name)} is sound. Entrants checked: {found.results}.")
        if found.deleted:
            click.echo(f"Deleted accounts, which have no games to replay: {found.deleted}.")
        click.echo("Compare these with the commitments published before it opened:")
        for number, each in enumerate(found.rounds, start=1):
            click.echo(f"Round {number}, {each.ruleset.id}: {each.commitment}")
    else:
        click.echo(f"{printable(found.challenge)} is sound. Results replayed: {found.results}.")
        click.echo(f"Compare this with the commitment published on the day: {found.commitment}")

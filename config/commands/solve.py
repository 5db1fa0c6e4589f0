import click

from cardrules.ruleset import Ruleset
from config.commands.options import load_deal, partial_option, rules_option


@click.command()
@rules_option
@partial_option
@click.argument("files", nargs=-1, metavar="[FILE]...")
def solve(ruleset: Ruleset, partial: bool, files: tuple[str, ...]) -> None:
    """Print par and a line for each deal."""
    from cardrules import solver

    for path in files:
        solution = solver.solve(ruleset, load_deal(path, ruleset, partial))
        click.echo(f"{path}: par {solution.high}: {' '.join(solution.line)}")

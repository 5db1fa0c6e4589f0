"""The solver's speed and memory, beside its peers. Run with --help for the measurements."""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

import click
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from cardrules import solver
from cardrules.cards import FULL_DECK
from cardrules.numbered import numbered_deck
from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from cardrules.solver.positions import deal
from cardrules.solver.search import Search
from ops.cli.solve import number_range

# The solver was tuned on decks 1 to 100,000, so figures are taken on later ones.
FIRST = 500_001
PEER_CAP = 10  # seconds for each Accordion deck
# black-hole-solver's game, then its flags. Its `--rank-reach-prune` can make par inexact, and
# does nothing in Golf.
PEER_FLAGS = {
    "all-in-a-row": ["all_in_a_row"],
    "black-hole": ["black_hole"],
    "golf": ["golf", "--no-wrap-ranks", "--queens-on-kings"],
    "golf-relaxed": ["golf", "--wrap-ranks"],
}

peer_option = click.option(
    "--peer",
    type=click.Path(exists=True, dir_okay=False, executable=True, resolve_path=True),
    help="The peer's binary, built with optimisation on.",
)


def decks(count: int) -> str:
    return f"{FIRST}-{FIRST + count - 1}"


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command("all-in-a-row")
@click.option("--numbers", type=number_range, default=decks(1000), show_default=True)
@peer_option
def all_in_a_row(numbers: range, peer: str | None) -> None:
    """Exact par, beside black-hole-solver's statistics program."""
    compare(RULESETS["all-in-a-row"], numbers, peer)


@main.command("black-hole")
@click.option("--numbers", type=number_range, default=decks(250), show_default=True)
@click.option("--prune", is_flag=True, help="A faster peer, trusted only for won or lost.")
@peer_option
def black_hole(numbers: range, prune: bool, peer: str | None) -> None:
    """Exact par, beside black-hole-solver's statistics program."""
    compare(RULESETS["black-hole"], numbers, peer, prune)


@main.command()
@click.option("--numbers", type=number_range, default=decks(250), show_default=True)
@peer_option
def golf(numbers: range, peer: str | None) -> None:
    """Exact par of both Golfs, beside black-hole-solver, which only says won or lost."""
    for name in ("golf", "golf-relaxed"):
        compare(RULESETS[name], numbers, peer)


@main.command()
@click.option("--numbers", type=number_range, default="1-1000000", show_default=True)
@click.option("--lost", type=click.File("w"), help="A file for the numbers of the lost deals.")
@click.argument("name", type=click.Choice(list(RULESETS)))
def wins(numbers: range, lost: TextIO | None, name: str) -> None:
    """Count the deals that can be won, with running totals. The time includes dealing."""
    ruleset, won, unproven = RULESETS[name], 0, 0
    solver.warm_up([ruleset])
    goal, started = ruleset.winning_score, time.process_time()
    for done, number in enumerate(numbers, start=1):
        position = deal(ruleset, ruleset.numbered_deck(number))
        search = Search(goal, position.score, solver.DEFAULT_BUDGET, goal=goal)
        position.narrow(search)
        if search.high == goal:
            won += 1
        elif search.low == goal:
            unproven += 1
            click.echo(f"Deal {number} is unproven.")
        elif lost:
            print(number, file=lost)
        if done % 10_000 == 0 or done == len(numbers):
            seconds = time.process_time() - started
            click.echo(
                f"{done:,} deals: {won:,} won, {unproven:,} unproven, {seconds:.1f} s of CPU"
            )


@main.command()
@click.option("--numbers", type=number_range, default=decks(100), show_default=True)
@peer_option
def accordion(numbers: range, peer: str | None) -> None:
    """A winning line, beside Solvitaire capped at 10 s a deck."""
    seconds, _ = measure(RULESETS["accordion"], numbers)
    if not peer:
        click.echo("No --peer was given, so there is no comparison.")
        return
    peer_seconds, nodes, won = 0.0, 0, 0
    command = [peer, "--type", "accordion", "--classify", "--timeout", str(1000 * PEER_CAP), "deal"]
    with tempfile.TemporaryDirectory() as folder:
        for number in numbers:
            cards = [card.replace("T", "10") for card in numbered_deck(number)]
            Path(folder, "deal").write_text(json.dumps({"accordion": cards}))
            output, spent = run(command, folder)
            _, outcome, _, states, *_ = output.splitlines()[-1].split(", ")
            peer_seconds += min(spent, PEER_CAP)
            nodes += int(states)
            won += outcome == "solved"
    report("Solvitaire", len(numbers), peer_seconds, nodes, f"{won:,} won")
    click.echo(f"{peer_seconds / seconds:,.0f} times the peer's speed")


@main.command()
@click.option("--numbers", type=number_range, default=decks(20_000), show_default=True)
@click.argument("names", nargs=-1, type=click.Choice(list(RULESETS)))
def rulesets(numbers: range, names: tuple[str, ...]) -> None:
    """Time, nodes, and the shares won and fit for a daily, on every ruleset or those named."""
    for name in names or RULESETS:
        _, solutions = measure(RULESETS[name], numbers)
        worthy = sum(best.high <= RULESETS[name].daily_par for best in solutions) / len(numbers)
        most, hardest = max(zip((best.nodes for best in solutions), numbers, strict=True))
        click.echo(f"{'':20} {worthy:.2%} within daily par; deck {hardest} took {most:,} nodes")


@main.command()
@click.option("--numbers", default=decks(20_000), show_default=True)
def jobs(numbers: str) -> None:
    """`patience solve` with two jobs against one, start-up included. Needs two idle cores."""
    solver.warm_up()
    command = [sys.executable, "-m", "config", "solve", "--rules", "all-in-a-row", "--json"]
    elapsed = []
    for count in (1, 2):
        started = time.perf_counter()
        _, seconds = run([*command, "--numbers", numbers, "--jobs", str(count)])
        elapsed.append(time.perf_counter() - started)
        click.echo(f"--jobs {count}: {elapsed[-1]:.1f} s elapsed, {seconds:.1f} s of CPU")
    click.echo(f"{elapsed[0] / elapsed[1]:.2f} times one job")


@main.command()
def start() -> None:
    """The CPU time of importing the solver and warming it up, with an empty and a full cache."""
    command = [sys.executable, "-c", "from cardrules import solver; solver.warm_up()"]
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        for state in ("cold", "warm"):
            click.echo(f"{state}: {run(command)[1]:.1f} s")


@main.command()
@click.argument("name", type=click.Choice(list(RULESETS)), default="accordion")
@click.argument("number", type=int, required=False)
def memory(name: str, number: int | None) -> None:
    """Peak memory in one solve. An empty cache adds a compile.

    With no arguments, of an Accordion row that spends the whole budget.
    """
    ruleset = RULESETS[name]
    solver.warm_up([ruleset])
    deck = ruleset.numbered_deck(number or FIRST)
    if name == "accordion" and not number:
        # The last card matches only the first, so the row is lost, but too long to prove that.
        deck = ("AC", *(card for card in deck if not set(card) & set("AS")), "AS")
    started = time.process_time()
    best = solver.solve(ruleset, deck)
    seconds = time.process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    click.echo(f"{megabytes:.0f} MB after {best.nodes:,} nodes in {seconds:.1f} s")


def measure(ruleset: Ruleset, numbers: range) -> tuple[float, list[solver.Solution]]:
    """CPU time in `solve` alone: dealing and compiling are not counted."""
    solver.warm_up([ruleset])
    seconds, solutions = 0.0, []
    for deck in map(ruleset.numbered_deck, numbers):
        started = time.process_time()
        solutions.append(solver.solve(ruleset, deck))
        seconds += time.process_time() - started
    won = sum(best.high == ruleset.winning_score for best in solutions)
    unproven = sum(not best.proven for best in solutions)
    outcome = f"{won:,} won ({won / len(numbers):.2%}), {unproven:,} unproven"
    report(ruleset.id, len(numbers), seconds, sum(best.nodes for best in solutions), outcome)
    return seconds, solutions


def compare(ruleset: Ruleset, numbers: range, peer: str | None, prune: bool = False) -> None:
    seconds, solutions = measure(ruleset, numbers)
    if not peer:
        click.echo("No --peer was given, so there is no comparison.")
        return
    game, *flags = PEER_FLAGS[ruleset.id] + ["--rank-reach-prune"] * prune
    with tempfile.TemporaryDirectory() as folder:
        for number in numbers:
            board = Game(game, number, RandomBase.DEALS_PYSOLFC)
            Path(folder, str(number)).write_text(board.calc_layout_string(CardRenderer(True)))
        output, peer_seconds = run([peer, "--game", game, *flags, *map(str, numbers)], folder)
    if prune or ruleset.hidden_cards:  # in Golf, its count of cards played includes the stock
        what, ours = "outcome", [int(best.high == 0) for best in solutions]
        theirs = [int(word == "Solved") for word in re.findall(r"(Solved|Unsolved)!", output)]
    else:
        what, ours = "par", [best.high for best in solutions]
        cards = ruleset.start(FULL_DECK).score
        theirs = [cards - int(played) for played in re.findall(r"At most (\d+) cards", output)]
    same = sum(a == b and best.proven for a, b, best in zip(ours, theirs, solutions, strict=True))
    nodes = sum(map(int, re.findall(r"states checked is (\d+)", output)))
    report("black-hole-solver", len(numbers), peer_seconds, nodes, f"same {what} on {same:,}")
    click.echo(f"{peer_seconds / seconds:,.1f} times the peer's speed")
    if same < len(numbers):
        raise click.ClickException("The two solvers disagree.")


def report(name: str, count: int, seconds: float, nodes: int, outcome: str) -> None:
    click.echo(
        f"{name:20} {count:,} decks, {1000 * seconds / count:,.2f} ms and "
        f"{nodes // count:,} nodes a deck, {outcome}"
    )


def run(command: Sequence[str], folder: str | None = None) -> tuple[str, float]:
    """A program's output and its CPU time."""
    before = os.times()
    output = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
    after = os.times()
    user = after.children_user - before.children_user
    return output, user + after.children_system - before.children_system


if __name__ == "__main__":
    main()

"""How often a review names the very move that lost par, and what a review costs."""

import random
import statistics
import time

import click

from cardrules import solver
from cardrules.cards import Deck
from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from cardrules.solver.positions import deal
from cardrules.solver.search import SKILLS


@click.command(help=__doc__)
@click.option("--games", default=200, show_default=True, type=click.IntRange(2))
@click.option("--seed", default=2, show_default=True, help="Budgets were tuned on seed 1.")
@click.option("--skill", type=click.IntRange(0, SKILLS - 1), help="By default, each in turn.")
@click.argument("names", nargs=-1, type=click.Choice(list(RULESETS)))
def main(games: int, seed: int, skill: int | None, names: tuple[str, ...]) -> None:
    solver.warm_up(RULESETS.values())
    for name in names or RULESETS:
        ruleset, rng = RULESETS[name], random.Random(seed)
        costs, spans, exact = [], [], 0
        for game in range(games):
            deck, par = daily(ruleset, rng)
            _, moves = deal(ruleset, deck).simulate(game % SKILLS if skill is None else skill, game)
            started = time.process_time()
            verdicts = solver.review(ruleset, deck, moves, par)
            costs.append(time.process_time() - started)
            exact += all(verdict.best_low == verdict.best_high for verdict in verdicts)
            if verdicts[-1].best_low > par.high:
                # The moves after which par is neither known to be there nor known to be gone.
                spans.append(1 + sum(v.best_low <= par.high < v.best_high for v in verdicts))
        wider = [span for span in spans if span > 1]
        rest = f"median span of the rest {statistics.median(wider):g}" if wider else "no spans"
        slow = statistics.quantiles(costs, n=100, method="inclusive")[-1]
        click.echo(
            f"{name:20} losing move named in {len(spans) - len(wider)} of {len(spans)} lost games, "
            f"{rest}; every bound exact in {exact} of {games}; CPU mean "
            f"{statistics.mean(costs):.3f} s, 99th percentile {slow:.3f} s, most {max(costs):.3f} s"
        )


def daily(ruleset: Ruleset, rng: random.Random) -> tuple[Deck, solver.Solution]:
    while True:
        deck = ruleset.random_deck(rng)
        if (par := solver.solve(ruleset, deck)).high <= ruleset.daily_par:
            return deck, par


if __name__ == "__main__":
    main()

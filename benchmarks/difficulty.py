"""Whether difficulty ratings repeat, share the dailies evenly, and predict other players.

The other simulated players use the Python rules, and share no code or method with the rating's.
"""

import random
import statistics
import time
from collections import Counter
from collections.abc import Iterator, Sequence

import click
import numpy as np

from cardrules import solver
from cardrules.cards import Deck
from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from cardrules.solver.difficulty import simulate_players

TRIES, MOST_UNDONE = 5, 20

names_argument = click.argument("names", nargs=-1, type=click.Choice(list(RULESETS)))


@click.group(help=__doc__)
def main() -> None:
    solver.warm_up(RULESETS.values())


@main.command()
@click.option("--deals", default=600, show_default=True, type=click.IntRange(4))
@names_argument
def calibrate(deals: int, names: tuple[str, ...]) -> None:
    """Print each ruleset's `difficulty_thresholds`."""
    for name in names or RULESETS:
        indexes = [find.rating.index for find in dailies(RULESETS[name], deals, random.Random(1))]
        click.echo(f"{name}: {tuple(round(q, 2) for q in statistics.quantiles(indexes))}")


@main.command()
@click.option("--deals", default=200, show_default=True, type=click.IntRange(4))
@click.option("--games", default=40, show_default=True, help="By each other player on each deal.")
@names_argument
def check(deals: int, games: int, names: tuple[str, ...]) -> None:
    """Measure on deals that the calibration never saw."""
    for name in names or RULESETS:
        ruleset, rng = RULESETS[name], random.Random(2)
        started = time.process_time()
        finds = list(dailies(ruleset, deals, rng))
        cost = (time.process_time() - started) / deals * len(solver.LEVELS)
        indexes, reseeded = [], []
        habits: list[float] = []
        retries: list[float] = []
        for find in finds:
            par = find.solution.high
            indexes.append(find.rating.index)
            scores = simulate_players(ruleset, find.deck, rng.getrandbits(56))
            reseeded.append(statistics.mean(scores) - par)
            for play, results in ((play_by_habit, habits), (play_by_retrying, retries)):
                scores = [play(ruleset, find.deck, rng) for _ in range(games)]
                results.append(statistics.mean(scores) - par)
        levels = Counter(find.rating.level for find in finds)
        shares = "/".join(f"{100 * levels[level] / deals:.0f}" for level in solver.LEVELS)
        click.echo(
            f"{name:20} levels {shares}%, {cost:.2f} s to find one level; rank correlation "
            f"{spearman(indexes, reseeded):.2f} with other seeds, "
            f"{spearman(indexes, retries):.2f} with retrying, "
            f"{spearman(indexes, habits):.2f} with habit"
        )


def dailies(ruleset: Ruleset, count: int, rng: random.Random) -> Iterator[solver.Find]:
    pars = range(ruleset.daily_par + 1)
    for _ in range(count):
        find = solver.find_deal(ruleset, rng, pars=pars, levels=solver.LEVELS, tries=10_000)
        assert find
        yield find


def play_by_habit(ruleset: Ruleset, deck: Deck, rng: random.Random) -> int:
    """A simulated player who, three times in four, moves the card that was dealt last.

    That works from the right of a row, or from the tallest column.
    """
    order = {card: index for index, card in enumerate(deck)}
    dealing = -1 if ruleset.columns else len(deck)  # it comes first in a row, and last in Golf
    position = ruleset.start(deck)
    while moves := position.legal_moves():
        habit = max(moves, key=lambda move: order.get(move[:2], dealing))
        position = position.play(habit if rng.random() < 0.75 else rng.choice(moves))
    return position.score


def play_by_retrying(ruleset: Ruleset, deck: Deck, rng: random.Random) -> int:
    """A simulated player who moves at random, then undoes some moves and tries again."""
    best = [ruleset.start(deck)]
    for _ in range(TRIES):
        game = best[: max(1, len(best) - rng.randint(1, MOST_UNDONE))]
        while moves := game[-1].legal_moves():
            game.append(game[-1].play(rng.choice(moves)))
        best = min(game, best, key=lambda positions: positions[-1].score)
    return best[-1].score


def spearman(these: Sequence[float], those: Sequence[float]) -> float:
    return float(np.corrcoef(ranks(these), ranks(those))[0, 1])


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the middle of their ranks."""
    return [sum((other < value) + (other == value) / 2 for other in values) for value in values]


if __name__ == "__main__":
    main()

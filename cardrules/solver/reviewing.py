"""Where a game was lost."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from cardrules.cards import Deck
from cardrules.ruleset import Move, Ruleset
from cardrules.solver.positions import deal
from cardrules.solver.search import Search, Solution
from cardrules.solver.solving import play, solve


@dataclass(frozen=True)
class Verdict:
    """Bounds on the best score that could still be reached after a move."""

    ply: int
    move: Move
    best_low: int
    best_high: int
    better: Move | None  # only for a move that provably lost ground


def review(
    ruleset: Ruleset, deck: Deck, moves: Sequence[Move], known: Solution | None = None
) -> list[Verdict]:
    """A verdict on each move. `known` is the solution of the fresh deal, if it is at hand."""
    par = known or solve(ruleset, deck)
    positions = list(accumulate(([move] for move in moves), play, initial=deal(ruleset, deck)))
    searches = [Search(par.low, position.score, 0) for position in positions]
    searches[0].found(par.high, par.line)
    budget = 100_000_000 if ruleset.game == "all-in-a-row" else 3_000_000
    for ply in reversed(range(len(positions))):
        search = searches[ply]
        if ply < len(moves):
            search.found(searches[ply + 1].high, (moves[ply], *searches[ply + 1].line))
        search.budget = budget
        positions[ply].narrow(search)
        if search.low < search.high:
            budget = 200_000
    verdicts = []
    for ply, move in enumerate(moves):
        before, after = searches[ply : ply + 2]
        after.proved(before.low)
        better = before.line[0] if after.low > before.high else None
        verdicts.append(Verdict(ply, move, after.low, after.high, better))
    return verdicts

"""Where a game was lost: bounds on the best score after each of its moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from cardrules.cards import Deck
from cardrules.ruleset import Move, Ruleset
from cardrules.solver.positions import deal
from cardrules.solver.search import Position, Search, Solution
from cardrules.solver.solving import DEFAULT_BUDGET, play, solve


@dataclass(frozen=True)
class Verdict:
    """Bounds on the best score that could still be reached after a move."""

    ply: int
    move: Move
    best_low: int
    best_high: int
    better: Move | None  # only for a move that provably lost ground


def review(
    ruleset: Ruleset,
    deck: Deck,
    moves: Sequence[Move],
    known: Solution | None = None,
    budget: int = DEFAULT_BUDGET,
) -> list[Verdict]:
    """A verdict on each move. `known` is the solution of the fresh deal, if it is at hand."""
    positions = list(accumulate(([move] for move in moves), play, initial=deal(ruleset, deck)))
    if known is None or known.low > positions[-1].score:  # a par that was beaten is no bound
        known = solve(ruleset, deck, budget=budget // 2)
        budget -= known.nodes
    searches = [Search(known.low, position.score, budget=0) for position in positions]
    if (reached := positions[0].after(known.line)) is not None:
        searches[0].found(reached.score, known.line)

    _carry_forwards(searches, moves)
    _work_backwards(searches, positions, moves, budget)
    _carry_forwards(searches, moves)

    verdicts = []
    for ply, move in enumerate(moves):
        before, after = searches[ply], searches[ply + 1]
        better = before.line[0] if after.low > before.high else None
        verdicts.append(Verdict(ply, move, after.low, after.high, better))
    return verdicts


def _work_backwards(
    searches: list[Search], positions: list[Position], moves: Sequence[Move], budget: int
) -> None:
    """Late positions are cheap, and each hands its line to the one before.

    So once par is within reach, every earlier position is settled with no search.
    """
    par, is_exact = searches[0].high, True
    for ply in reversed(range(len(searches))):
        search = searches[ply]
        if ply < len(moves):
            search.found(searches[ply + 1].high, (moves[ply], *searches[ply + 1].line))
        if not is_exact:
            search.goal = par  # a harder position can at best say whether par was still there
        search.budget = budget // 3  # so one hard position leaves nodes for those before it
        positions[ply].narrow(search)
        budget -= search.nodes
        is_exact = is_exact and search.low == search.high


def _carry_forwards(searches: list[Search], moves: Sequence[Move]) -> None:
    """No move improves the best score, and a move on the best line known keeps that line."""
    for move, before, after in zip(moves, searches, searches[1:], strict=False):
        after.proved(before.low)
        if before.line[:1] == (move,):
            after.found(before.high, before.line[1:])

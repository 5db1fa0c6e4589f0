"""Par from any position, and the second replay of a transcript."""

from collections.abc import Sequence

from cardrules.cards import Deck
from cardrules.errors import IllegalMove
from cardrules.ruleset import Move, Ruleset
from cardrules.solver.positions import deal
from cardrules.solver.search import Position, Search, Solution

DEFAULT_BUDGET = 30_000_000


def solve(
    ruleset: Ruleset, deck: Deck, moves: Sequence[Move] = (), budget: int = DEFAULT_BUDGET
) -> Solution:
    """The best score from the position after `moves`, as far as `budget` nodes can tell."""
    position = play(deal(ruleset, deck), moves)
    search = Search(low=ruleset.winning_score, high=position.score, budget=budget)
    position.narrow(search)
    return search.solution()


def rescore(ruleset: Ruleset, deck: Deck, moves: Sequence[Move]) -> int | None:
    """The score of a transcript by the solver's own move generator. None if a move is illegal."""
    position = deal(ruleset, deck).after(moves)
    return None if position is None else position.score


def play(position: Position, moves: Sequence[Move]) -> Position:
    if (reached := position.after(moves)) is None:
        raise IllegalMove("The transcript holds an illegal move.")
    return reached

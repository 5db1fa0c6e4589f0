"""The checks that raise flags. Each errs towards leaving an honest player alone."""

from datetime import timedelta
from functools import lru_cache
from math import prod

from cardrules.cards import Deck
from cardrules.errors import BadMove
from cardrules.replay import replay
from cardrules.ruleset import Move, Ruleset
from games.models import Deal

QUICKEST_MOVE = timedelta(seconds=0.25)
MANY_LINES = 10**6
FEWEST_FREE_CHOICES = 6


def moves_too_fast(ruleset: Ruleset, moves: tuple[Move, ...], taken: timedelta) -> int | None:
    """How many moves needed thought, if the time was too short for them."""
    if taken >= QUICKEST_MOVE * len(moves):
        return None
    # Turning a card needs no thought, so it may be done quickly.
    decisions = sum(not ruleset.reveals_card(move) for move in moves)
    if decisions < ruleset.long_line or taken >= QUICKEST_MOVE * decisions:
        return None
    return decisions


@lru_cache(maxsize=1024)
def is_distinctive(ruleset: Ruleset, deck: Deck, moves: tuple[Move, ...]) -> bool:
    """Whether two people are unlikely to find this line independently.

    Many lines must branch off it. And it must not be what a habit gives, such as always taking
    the leftmost move, since many people share their habits.
    """
    try:
        positions = replay(ruleset, deck, moves).positions
    except BadMove:
        return False  # verification holds it
    choices = [position.legal_moves() for position in positions[:-1]]
    departures = (
        sum(move != offered[habit] for move, offered in zip(moves, choices, strict=True))
        for habit in (0, -1)
    )
    return prod(map(len, choices)) >= MANY_LINES and min(departures) >= FEWEST_FREE_CHOICES


def is_solvers_line(deal: Deal, moves: tuple[Move, ...], score: int) -> bool:
    if deal.par is None or score > deal.par:
        return False
    par, line = _solve(deal.rules, deal.deck)
    # A player who beats a best known par gives the deal its line, and has copied nobody.
    return moves == line or (moves == deal.line and deal.par >= par)


@lru_cache(maxsize=64)
def _solve(ruleset: Ruleset, deck: Deck) -> tuple[int, tuple[Move, ...]]:
    """What `patience solve` tells anyone who asks it."""
    from cardrules import solver  # here, so that only workers load Numba

    solution = solver.solve(ruleset, deck)
    return solution.high, tuple(solution.line)

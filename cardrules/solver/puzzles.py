"""Mining puzzles: short endings where one first move keeps the best score, and not the natural one.

It uses only the interface in `search.py`, so it serves every ruleset that has no secret cards.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from cardrules.cards import Deck
from cardrules.ruleset import Move, Ruleset
from cardrules.solver.positions import deal
from cardrules.solver.search import SKILLS, Position, Search, Solution
from cardrules.solver.solving import play

LENGTHS = range(4, 13)  # moves from the puzzle's position to its target

_PLAYERS = 4 * SKILLS
_GAMES_A_DECK = 3  # by the least skilled players, who make the most mistakes
_LEAD_IN = 4  # a mistake may come this many moves before the longest puzzle begins
_OVER_DAILY_PAR = 3  # a deck that gets stuck sooner than this gives few puzzles, and dull ones
_MOST_OUTCOMES = 250  # an ending with more lines than this is too loose to be a puzzle
_ENDING_BUDGET = 20_000
_DECK_BUDGET = 30_000


@dataclass(frozen=True)
class Ending:
    deck: Deck
    moves: tuple[Move, ...]  # from the deal to the puzzle's position
    target: int
    solution: tuple[Move, ...]
    natural: Move  # the first move that most simulated players make
    solved_by: float  # the share of them who reach the target
    # The best score after each line that keeps the target, and after each move that leaves one.
    # A line is its moves from the puzzle's position, joined by spaces.
    outcomes: dict[str, int]


class _TooLarge(Exception):
    """To prove within the budget, or to store."""


def mine_games(
    ruleset: Ruleset, deck: Deck, games: Iterable[Sequence[Move]], par: int
) -> Ending | None:
    """The first puzzle that a late mistake in these games gives. A deck gives at most one."""
    start, tried = deal(ruleset, deck), set()
    for moves in games:
        with suppress(_TooLarge):
            for ply, target in _mistakes(ruleset, start, moves, par):
                if (moves[ply], target) in tried:
                    continue
                tried.add((moves[ply], target))
                lead_in = _safe_moves_first(play(start, moves[:ply]), target, moves[ply])
                if ending := _as_puzzle(deck, (*moves[:ply], *lead_in), start, target):
                    return ending
    return None


def mine_random_deck(ruleset: Ruleset, rng: random.Random) -> Ending | None:
    """Simulated players take over late in a good line, so that a puzzle ends a game well played."""
    deck = ruleset.random_deck(rng)
    start = deal(ruleset, deck)
    search = Search(ruleset.winning_score, start.score, _DECK_BUDGET)
    start.narrow(search)
    if search.high > ruleset.daily_par + _OVER_DAILY_PAR:
        return None
    opening = search.line[: -LENGTHS[-1] - _LEAD_IN]
    position = play(start, opening)
    endings = (position.simulate(skill, rng.getrandbits(56))[1] for skill in range(_GAMES_A_DECK))
    return mine_games(ruleset, deck, ((*opening, *rest) for rest in endings), search.high)


def _mistakes(
    ruleset: Ruleset, start: Position, moves: Sequence[Move], par: int
) -> Iterator[tuple[int, int]]:
    """Each late move that lost ground, the last first, with the best score before it."""
    best_after = _solve(play(start, moves), ruleset.winning_score).high
    for ply in reversed(range(len(moves))):
        if best_after <= par:
            return
        best = _solve(play(start, moves[:ply]), ruleset.winning_score)
        if len(best.line) > LENGTHS[-1] + _LEAD_IN:
            return
        if best.high < best_after and len(best.line) >= LENGTHS[0]:
            yield ply, best.high
        best_after = best.high


def _safe_moves_first(position: Position, target: int, mistake: Move) -> list[Move]:
    """Moves that keep the target and leave the mistake as it was. Each would be a second answer."""
    for move in position.legal_moves():
        reached = play(position, [move])
        spoilt = reached.after([mistake])
        if spoilt and _solve(reached, target).high == target < _solve(spoilt, target).high:
            return [move, *_safe_moves_first(reached, target, mistake)]
    return []


def _as_puzzle(deck: Deck, moves: tuple[Move, ...], start: Position, target: int) -> Ending | None:
    position = play(start, moves)
    best = _solve(position, target)
    if len(best.line) not in LENGTHS:
        return None
    key = best.line[0]
    others = (move for move in position.legal_moves() if move != key)
    if any(_solve(play(position, [move]), target).high == target for move in others):
        return None
    games = [position.simulate(player % SKILLS, player) for player in range(_PLAYERS)]
    first_moves = Counter(line[0] for _, line in games)
    [(natural, players)] = first_moves.most_common(1)
    if first_moves[key] == players:
        return None
    solved_by = sum(score == target for score, _ in games) / _PLAYERS
    return Ending(deck, moves, target, best.line, natural, solved_by, _outcomes(position, target))


def _outcomes(start: Position, target: int) -> dict[str, int]:
    outcomes: dict[str, int] = {}
    unexplored: list[tuple[tuple[Move, ...], Position]] = [((), start)]
    while unexplored:
        line, position = unexplored.pop()
        for move in position.legal_moves():
            reached = play(position, [move])
            best = outcomes[" ".join((*line, move))] = _solve(reached, target).high
            if best == target < reached.score:
                unexplored.append(((*line, move), reached))
        if len(outcomes) > _MOST_OUTCOMES:
            raise _TooLarge
    return outcomes


def _solve(position: Position, low: int) -> Solution:
    search = Search(low, position.score, _ENDING_BUDGET)
    if position.legal_moves():
        position.narrow(search)
    else:
        search.proved(position.score)
    if search.low < search.high:
        raise _TooLarge
    return search.solution()

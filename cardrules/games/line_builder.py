"""Single-line decks, built backwards from a win because shuffled ones die within a few moves."""

import random
from collections import deque
from collections.abc import Sequence
from functools import cache

from cardrules.cards import RANKS, SUITS, Deck

MAX_BLIND_LUCK = 1 / 20
_RING = len(RANKS)


def build_winnable_line(rng: random.Random) -> Deck:
    """A line that can be won, but seldom by taking whichever card fits."""
    while True:
        line = _lay_backwards(_winning_walk(rng), rng)
        if blind_luck(line) <= MAX_BLIND_LUCK:
            suits = [rng.sample(SUITS, len(SUITS)) for _ in RANKS]
            return tuple(RANKS[rank] + suits[rank].pop() for rank in line)


def blind_luck(line: Sequence[int]) -> float:
    """The chance of clearing a line of ranks by tossing a coin at every choice."""

    @cache
    def chance(left: int, right: int, waste: int | None) -> float:
        if left > right:
            return 1.0
        ends = (left + 1, right, line[left]), (left, right - 1, line[right])
        chances = [chance(*end) for end in ends if waste is None or _are_neighbours(end[2], waste)]
        return sum(chances) / len(chances) if chances else 0.0

    return chance(0, len(line) - 1, None)


def _winning_walk(rng: random.Random) -> list[int]:
    """Every rank four times, each a neighbour of the one before.

    Going round the ring of ranks four times would cross each edge four times. A walk that ends an
    odd number of steps above its start crosses the edges between 3, 5, 3, ... 3 times instead.
    Hierholzer's algorithm then finds an order for the crossings without ever getting stuck.
    """
    start = rng.randrange(_RING)
    crossings = [len(SUITS)] * _RING  # edge `r` joins rank `r` to the next
    for step in range(rng.randrange(1, _RING + 1, 2)):
        crossings[(start + step) % _RING] += 1 if step % 2 else -1
    trail, walk = [start], []
    while trail:
        rank, below = trail[-1], (trail[-1] - 1) % _RING
        if edges := [edge for edge in (below, rank) if crossings[edge]]:
            edge = rng.choice(edges)
            crossings[edge] -= 1
            trail.append(below if edge == below else (rank + 1) % _RING)
        else:
            walk.append(trail.pop())
    return walk


def _lay_backwards(walk: list[int], rng: random.Random) -> list[int]:
    """Put each card back on an end, last played first, leaving a decoy on the other if possible."""
    line = deque(walk[-1:])
    for turn in reversed(range(len(walk) - 1)):
        sides = (line.appendleft, line[-1]), (line.append, line[0])
        tempting = [put for put, other in sides if turn and _are_neighbours(other, walk[turn - 1])]
        rng.choice(tempting or [put for put, _ in sides])(walk[turn])
    return list(line)


def _are_neighbours(rank: int, other: int) -> bool:
    return (rank - other) % _RING in (1, _RING - 1)

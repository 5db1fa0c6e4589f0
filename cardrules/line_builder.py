"""Single-line decks, built backwards from a win because shuffled ones die within a few moves."""

import random
from collections import deque

from cardrules.cards import RANKS, SUITS, Card, Deck


def build_winnable_line(rng: random.Random) -> Deck:
    line: deque[Card] = deque()
    for card in _winning_order(rng):
        rng.choice((line.append, line.appendleft))(card)
    return tuple(line)


def _winning_order(rng: random.Random) -> list[Card]:
    """All 52 cards, each a rank above or below the one before."""
    while True:
        suits_left = [rng.sample(SUITS, len(SUITS)) for _ in RANKS]
        order: list[Card] = []
        choices = list(range(len(RANKS)))
        while choices:
            rank = rng.choice(choices)
            order.append(RANKS[rank] + suits_left[rank].pop())
            neighbours = ((rank + step) % len(RANKS) for step in (-1, 1))
            choices = [neighbour for neighbour in neighbours if suits_left[neighbour]]
        if not any(suits_left):
            return order

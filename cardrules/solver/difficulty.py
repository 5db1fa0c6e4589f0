"""How hard a deal is: an estimate, from how far simulated players finish from par."""

import hashlib
from bisect import bisect
from collections import Counter
from dataclasses import dataclass

from cardrules.cards import Deck
from cardrules.ruleset import Ruleset
from cardrules.solver.positions import deal
from cardrules.solver.search import SKILLS

LEVELS = ("easy", "medium", "hard", "expert")
PLAYERS = 2000  # shared evenly among the skills


@dataclass(frozen=True)
class Rating:
    level: str
    index: float  # how far above par the simulated players finish, on average
    scores: dict[int, int]  # how many of them made each score


def rate(ruleset: Ruleset, deck: Deck, par: int) -> Rating:
    """The players are seeded from the deck, so a deal always gets the same rating."""
    seed = int.from_bytes(hashlib.sha256("".join(deck).encode()).digest()[:7])
    scores = simulate_players(ruleset, deck, seed)
    index = round(sum(scores) / PLAYERS - par, 3)
    level = LEVELS[bisect(ruleset.difficulty_thresholds, index)]
    return Rating(level, index, dict(sorted(Counter(scores).items())))


def simulate_players(ruleset: Ruleset, deck: Deck, seed: int) -> list[int]:
    position = deal(ruleset, deck)
    return [position.simulate(player % SKILLS, seed + player)[0] for player in range(PLAYERS)]

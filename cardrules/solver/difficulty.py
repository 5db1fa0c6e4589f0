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

# The quartiles of the index among each ruleset's daily-worthy deals. After a change to the
# players or to a daily par, `benchmarks/difficulty.py calibrate` prints them anew.
_THRESHOLDS = {
    "accordion": (4.61, 4.97, 5.37),
    "accordion-strict": (0.62, 0.99, 1.48),
    "accordion-dealt": (4.61, 4.97, 5.37),
    "accordion-idle-year": (5.1, 7.14, 9.38),
    "all-in-a-row": (29.77, 32.67, 35.9),
    "all-in-a-row-strict": (29.95, 31.93, 34.01),
    "all-in-a-row-line": (22.74, 28.17, 32.67),
}


@dataclass(frozen=True)
class Rating:
    level: str
    index: float  # how far above par the simulated players finish, on average
    scores: dict[int, int]  # how many of them made each score


def rate(ruleset: Ruleset, deck: Deck, par: int) -> Rating:
    """The players are seeded from the deck, so a deal always gets the same rating."""
    seed = int.from_bytes(hashlib.sha256("".join(deck).encode()).digest()[:7])
    scores = simulate_crowd(ruleset, deck, seed)
    index = round(sum(scores) / PLAYERS - par, 3)
    level = LEVELS[bisect(_THRESHOLDS[ruleset.id], index)]
    return Rating(level, index, dict(sorted(Counter(scores).items())))


def simulate_crowd(ruleset: Ruleset, deck: Deck, seed: int) -> list[int]:
    position = deal(ruleset, deck)
    return [position.simulate(player % SKILLS, seed + player)[0] for player in range(PLAYERS)]

"""How hard a deal is: an estimate, from how far simulated players finish from par."""

import hashlib
from bisect import bisect
from collections import Counter
from dataclasses import dataclass

from cardrules.cards import Deck
from cardrules.ruleset import Ruleset
from cardrules.solver.positions import deal

LEVELS = ("easy", "medium", "hard", "expert")
PLAYERS = 1000

# The quartiles of the index among each ruleset's daily-worthy deals.
_THRESHOLDS = {
    "accordion": (3.4, 3.66, 4.02),
    "accordion-strict": (0.08, 0.17, 0.38),
    "accordion-dealt": (3.4, 3.66, 4.02),
    "accordion-idle-year": (4.45, 6.92, 8.64),
    "all-in-a-row": (28.57, 33.13, 36.86),
    "all-in-a-row-strict": (29.64, 31.72, 33.59),
    "all-in-a-row-line": (16.61, 25.58, 34.75),
}


@dataclass(frozen=True)
class Rating:
    level: str
    index: float  # how far above par the simulated players finish, on average
    scores: dict[int, int]  # how many of them made each score


def rate(ruleset: Ruleset, deck: Deck, par: int) -> Rating:
    """The players are seeded from the deck, so a deal always gets the same rating."""
    seed = int.from_bytes(hashlib.sha256("".join(deck).encode()).digest()[:7])
    scores = deal(ruleset, deck).simulate(PLAYERS, seed).tolist()
    index = round(sum(scores) / PLAYERS - par, 3)
    level = LEVELS[bisect(_THRESHOLDS[ruleset.id], index)]
    return Rating(level, index, dict(sorted(Counter(scores).items())))

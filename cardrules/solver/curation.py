"""Finding a deal with a chosen par and difficulty."""

import random
from collections.abc import Collection
from dataclasses import dataclass

from cardrules.cards import Deck
from cardrules.ruleset import Ruleset
from cardrules.solver.difficulty import Rating, rate
from cardrules.solver.positions import deal
from cardrules.solver.search import Search, Solution

_BUDGET = 300_000  # per deck: drawing another is cheaper than finishing a slow proof


@dataclass(frozen=True)
class Find:
    deck: Deck
    solution: Solution
    rating: Rating


def find_deal(
    ruleset: Ruleset, rng: random.Random, *, pars: range, levels: Collection[str], tries: int
) -> Find | None:
    """The first of up to `tries` random decks with a proven par in `pars` and one of `levels`."""
    if not pars:
        return None
    finds = (appraise(ruleset, ruleset.random_deck(rng), pars, levels) for _ in range(tries))
    return next(filter(None, finds), None)


def appraise(ruleset: Ruleset, deck: Deck, pars: range, levels: Collection[str]) -> Find | None:
    """The deck, if it has a proven par in `pars` and one of `levels`."""
    position = deal(ruleset, deck)
    search = Search(ruleset.winning_score, position.score, _BUDGET, goal=max(pars[0], pars[-1]))
    position.narrow(search)
    solution = search.solution()
    if not solution.proven or solution.high not in pars:
        return None
    rating = rate(ruleset, deck, solution.high)
    return Find(deck, solution, rating) if rating.level in levels else None

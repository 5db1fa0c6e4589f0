from collections.abc import Iterable

from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from cardrules.solver.positions import deal
from cardrules.solver.solving import solve

_USUAL = tuple(ruleset for ruleset in RULESETS.values() if ruleset.runs_by_default)


def warm_up(rulesets: Iterable[Ruleset] = _USUAL) -> None:
    """Compile their kernels, or load them from the cache, by solving a deal of each.

    A game that a league may never choose is left to compile on first use.
    """
    for ruleset in rulesets:
        deck = ruleset.numbered_deck(7)
        solve(ruleset, deck, budget=20_000)
        position = deal(ruleset, deck)
        position.legal_moves()
        position.simulate(skill=1, seed=0)

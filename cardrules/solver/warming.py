from cardrules.registry import RULESETS
from cardrules.solver.positions import deal
from cardrules.solver.solving import solve


def warm_up() -> None:
    """Compile every kernel, or load it from the cache, by solving a deal of each ruleset."""
    for ruleset in RULESETS.values():
        deck = ruleset.numbered_deck(7)
        solve(ruleset, deck, budget=20_000)
        position = deal(ruleset, deck)
        position.legal_moves()
        position.simulate(skill=1, seed=0)

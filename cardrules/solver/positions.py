"""From a ruleset to the solver that it names."""

from functools import cache
from pkgutil import resolve_name

from cardrules.cards import Deck
from cardrules.ruleset import Ruleset
from cardrules.solver.search import Position

_position_class = cache(resolve_name)


def deal(ruleset: Ruleset, deck: Deck) -> Position:
    position: Position = _position_class(ruleset.solver).deal(ruleset, deck)
    return position

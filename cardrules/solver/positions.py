"""Which solver plays which game."""

from collections.abc import Callable
from typing import Any

from cardrules.cards import Deck
from cardrules.ruleset import Ruleset
from cardrules.solver.accordion.position import AccordionPosition
from cardrules.solver.all_in_a_row.position import AllInARowPosition
from cardrules.solver.search import Position

_DEALERS: dict[str, Callable[[Any, Deck], Position]] = {
    "accordion": AccordionPosition.deal,
    "all-in-a-row": AllInARowPosition.deal,
}


def deal(ruleset: Ruleset, deck: Deck) -> Position:
    return _DEALERS[ruleset.game](ruleset, deck)

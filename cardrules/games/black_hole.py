"""Black Hole: All in a Row's play on 17 fans of three, starting from the ace of spades."""

import random
from dataclasses import dataclass
from typing import Any, ClassVar

from cardrules.cards import Card, Deck
from cardrules.games.waste import Columns, WasteRuleset, deal_columns

FANS = 17
HOLE: Card = "AS"


def without_hole(deck: Deck) -> Deck:
    return tuple(card for card in deck if card != HOLE)


@dataclass(frozen=True, kw_only=True)
class BlackHole(WasteRuleset):
    game = "black-hole"
    runs_by_default = False
    solver = "cardrules.solver.all_in_a_row.position:BlackHolePosition"
    labelled_piles: ClassVar[dict[str, int]] = {"foundations": 1}
    fixed_piles: ClassVar[dict[str, Card]] = {"foundations": HOLE}

    @property
    def columns(self) -> int:
        return FANS

    def start(self, deck: Deck) -> "Fans":
        return Fans(self, (HOLE,), deal_columns(without_hole(deck), FANS))

    def random_deck(self, rng: random.Random) -> Deck:
        """With the ace last, as numbered decks and deal files have it."""
        return (*without_hole(super().random_deck(rng)), HOLE)


class Fans(Columns):
    def _layout(self) -> dict[str, Any]:
        return {**super()._layout(), "depth": self.rules.column_height}


RULESETS = (
    BlackHole(
        id="black-hole", name="Black Hole", daily_par=0, difficulty_thresholds=(19.61, 22.02, 24.69)
    ),
)

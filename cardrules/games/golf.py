"""Golf: All in a Row's play on seven columns, with a secret stock to turn onto the waste."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from cardrules.cards import Deck
from cardrules.errors import IllegalMove
from cardrules.games.waste import Columns, WasteRuleset, deal_columns
from cardrules.numbered import numbered_shuffle
from cardrules.ruleset import DEAL, Effect, Move

COLUMNS = 7
LAID_OUT = 35  # cards; the next starts the waste, and the rest are the stock


@dataclass(frozen=True, kw_only=True)
class Golf(WasteRuleset):
    hidden_cards: bool = True

    game = "golf"
    runs_by_default = False
    solver = "cardrules.solver.golf.position:GolfPosition"
    labelled_piles: ClassVar[dict[str, int]] = {"foundations": 1, "talon": 16}

    @property
    def columns(self) -> int:
        return COLUMNS

    def start(self, deck: Deck) -> "GolfTable":
        columns = deal_columns(deck[:LAID_OUT], COLUMNS)
        return GolfTable(self, (deck[LAID_OUT],), columns, stock=deck[LAID_OUT + 1 :])

    def parse_move(self, text: str) -> Move:
        return DEAL if text.strip().lower() == DEAL else super().parse_move(text)

    def numbered_deck(self, number: int) -> Deck:
        return numbered_shuffle(number)


@dataclass(frozen=True)
class GolfTable(Columns):
    stock: Deck

    def legal_moves(self) -> list[Move]:
        return super().legal_moves() + ([DEAL] if self.stock and self.score else [])

    def play(self, move: Move) -> Self:
        if move == DEAL:
            return self._deal()
        if move in self.stock:  # every other card is face up, so only the order is secret
            raise IllegalMove(f"{move} is still in the stock.")
        return super().play(move)

    def effect(self, move: Move) -> Effect:
        if move == DEAL:
            return {"card": None, "to": "waste", "score": self.score}
        return super().effect(move)

    def _deal(self) -> Self:
        if not self.stock:
            raise IllegalMove("There is no card left to deal.")
        if not self.score:
            raise IllegalMove("The game is already won.")
        return replace(self, waste=(*self.waste, self.stock[0]), stock=self.stock[1:])

    def _layout(self) -> dict[str, Any]:
        return {**super()._layout(), "depth": self.rules.column_height, "stock": len(self.stock)}


RULESETS = (
    Golf(
        id="golf",
        name="Golf",
        king_meets_ace=False,
        daily_par=0,
        difficulty_thresholds=(3.72, 5.26, 7.24),
    ),
    Golf(
        id="golf-relaxed", name="Relaxed Golf", daily_par=0, difficulty_thresholds=(1.9, 3.09, 4.78)
    ),
)

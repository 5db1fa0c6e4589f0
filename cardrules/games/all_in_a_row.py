"""All in a Row: take uncovered cards, each one rank above or below the one before."""

import random
from dataclasses import dataclass
from typing import Any, Self

from cardrules.cards import Card, Deck
from cardrules.games.line_builder import build_winnable_line
from cardrules.games.waste import Columns, Table, WasteRuleset, deal_columns

COLUMNS = 13


@dataclass(frozen=True, kw_only=True)
class AllInARow(WasteRuleset):
    folded: bool = True

    game = "all-in-a-row"
    solver = "cardrules.solver.all_in_a_row.position:AllInARowPosition"

    @property
    def columns(self) -> int | None:
        return COLUMNS if self.folded else None

    @property
    def shuffles_play_well(self) -> bool:
        return self.folded

    def start(self, deck: Deck) -> "Columns | Line":
        if self.folded:
            return Columns(self, (), deal_columns(deck, COLUMNS))
        return Line(self, (), deck)

    def random_deck(self, rng: random.Random) -> Deck:
        return super().random_deck(rng) if self.folded else build_winnable_line(rng)


@dataclass(frozen=True)
class Line(Table):
    cards: tuple[Card, ...]

    @property
    def score(self) -> int:
        return len(self.cards)

    def _uncovered(self) -> list[Card]:
        return [self.cards[0], self.cards[-1]] if len(self.cards) > 1 else list(self.cards)

    def _take(self, card: Card) -> Self:
        cards = self.cards[1:] if card == self.cards[0] else self.cards[:-1]
        return type(self)(self.rules, (*self.waste, card), cards)

    def _layout(self) -> dict[str, Any]:
        return {"layout": "line", "cards": list(self.cards)}


RULESETS = (
    AllInARow(
        id="all-in-a-row",
        name="All in a Row",
        daily_par=0,
        difficulty_thresholds=(29.77, 32.67, 35.9),
    ),
    AllInARow(
        id="all-in-a-row-strict",
        name="Strict All in a Row",
        king_meets_ace=False,
        daily_par=7,
        difficulty_thresholds=(29.95, 31.93, 34.01),
    ),
    AllInARow(
        id="all-in-a-row-line",
        name="All in a Line",
        folded=False,
        daily_par=0,
        difficulty_thresholds=(22.74, 28.17, 32.67),
    ),
)

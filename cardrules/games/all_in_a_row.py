"""All in a Row: take uncovered cards, each one rank above or below the one before."""

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Self

from cardrules.cards import RANKS, Card, Deck, parse_card, rank_of
from cardrules.errors import IllegalMove, MalformedCard, MalformedMove
from cardrules.games.line_builder import build_winnable_line
from cardrules.ruleset import Effect, Move, Ruleset

COLUMNS = 13


@dataclass(frozen=True, kw_only=True)
class AllInARow(Ruleset):
    folded: bool = True
    king_meets_ace: bool = True

    game = "all-in-a-row"
    winning_score = 0
    solver = "cardrules.solver.all_in_a_row.position:AllInARowPosition"

    @property
    def columns(self) -> int | None:
        return COLUMNS if self.folded else None

    @property
    def shuffles_play_well(self) -> bool:
        return self.folded

    def start(self, deck: Deck) -> "Columns | Line":
        if self.folded:
            return Columns(self, (), tuple(deck[column::COLUMNS] for column in range(COLUMNS)))
        return Line(self, (), deck)

    def parse_move(self, text: str) -> Move:
        try:
            return parse_card(text)
        except MalformedCard as error:
            raise MalformedMove(str(error)) from None

    def random_deck(self, rng: random.Random) -> Deck:
        return super().random_deck(rng) if self.folded else build_winnable_line(rng)

    def are_neighbours(self, card: Card, other: Card) -> bool:
        gap = abs(rank_of(card) - rank_of(other))
        return gap == 1 or (self.king_meets_ace and gap == len(RANKS) - 1)


@dataclass(frozen=True)
class Table(ABC):
    """The rules that both layouts share. They differ only in which cards are uncovered."""

    rules: AllInARow
    waste: tuple[Card, ...]

    @property
    @abstractmethod
    def score(self) -> int: ...

    @abstractmethod
    def _uncovered(self) -> list[Card]: ...

    @abstractmethod
    def _take(self, card: Card) -> Self: ...

    @abstractmethod
    def _layout(self) -> dict[str, Any]: ...

    def legal_moves(self) -> list[Move]:
        return [card for card in self._uncovered() if self._fits_waste(card)]

    def play(self, move: Move) -> Self:
        if move in self.waste:
            raise IllegalMove(f"{move} is already in the waste.")
        if move not in self._uncovered():
            raise IllegalMove(f"{move} is covered.")
        if not self._fits_waste(move):
            raise IllegalMove(f"{move} is not one rank above or below {self.waste[-1]}.")
        return self._take(move)

    def effect(self, move: Move) -> Effect:
        return {"card": move, "to": "waste", "score": self.score - 1}

    def view(self) -> dict[str, Any]:
        return {**self._layout(), "waste": list(self.waste)}

    def _fits_waste(self, card: Card) -> bool:
        return not self.waste or self.rules.are_neighbours(card, self.waste[-1])


@dataclass(frozen=True)
class Columns(Table):
    columns: tuple[tuple[Card, ...], ...]  # each ends with its uncovered card

    @property
    def score(self) -> int:
        return sum(map(len, self.columns))

    def _uncovered(self) -> list[Card]:
        return [column[-1] for column in self.columns if column]

    def _take(self, card: Card) -> Self:
        columns = tuple(column[:-1] if card in column else column for column in self.columns)
        return type(self)(self.rules, (*self.waste, card), columns)

    def _layout(self) -> dict[str, Any]:
        return {"layout": "columns", "columns": [list(column) for column in self.columns]}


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

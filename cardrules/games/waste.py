"""What All in a Row, Black Hole and Golf share: uncovered cards go to the waste, a rank apart."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Self

from cardrules.cards import RANKS, Card, Deck, parse_card, rank_of
from cardrules.errors import IllegalMove, MalformedCard, MalformedMove
from cardrules.ruleset import Effect, Move, Ruleset


@dataclass(frozen=True, kw_only=True)
class WasteRuleset(Ruleset):
    king_meets_ace: bool = True

    winning_score = 0

    def parse_move(self, text: str) -> Move:
        try:
            return parse_card(text)
        except MalformedCard as error:
            raise MalformedMove(str(error)) from None

    def are_neighbours(self, card: Card, other: Card) -> bool:
        gap = abs(rank_of(card) - rank_of(other))
        return gap == 1 or (self.king_meets_ace and gap == len(RANKS) - 1)


def deal_columns(cards: Deck, count: int) -> tuple[Deck, ...]:
    return tuple(cards[column::count] for column in range(count))


@dataclass(frozen=True)
class Table(ABC):
    """The rules that every layout shares. They differ in which cards are uncovered."""

    rules: WasteRuleset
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
        columns = list(self.columns)
        for index, column in enumerate(columns):
            if column and column[-1] == card:
                columns[index] = column[:-1]
                break
        # A replay does this for each move, and `dataclasses.replace` takes three times as long.
        table = object.__new__(type(self))
        vars(table).update(vars(self), waste=(*self.waste, card), columns=tuple(columns))
        return table

    def _layout(self) -> dict[str, Any]:
        return {"layout": "columns", "columns": [list(column) for column in self.columns]}

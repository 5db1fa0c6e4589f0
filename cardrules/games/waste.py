"""What All in a Row, Black Hole and Golf share: uncovered cards go to the waste, a rank apart."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, Self

from cardrules.cards import RANKS, Card, Deck, parse_card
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

    @cached_property
    def neighbouring_ranks(self) -> frozenset[str]:
        """Each pair in both orders, as `A2` and `2A`."""
        gaps = (1, len(RANKS) - 1) if self.king_meets_ace else (1,)
        pairs = product(enumerate(RANKS), repeat=2)
        return frozenset(a + b for (i, a), (j, b) in pairs if abs(i - j) in gaps)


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
    def _uncovered(self) -> Sequence[Card]:
        """An empty string stands for an empty column."""

    @abstractmethod
    def _take(self, card: Card) -> Self: ...

    @abstractmethod
    def _layout(self) -> dict[str, Any]: ...

    def legal_moves(self) -> list[Move]:
        return [card for card in self._uncovered() if card and self._fits_waste(card)]

    def play(self, move: Move) -> Self:
        if move in self.waste:
            raise IllegalMove(f"{move} is already in the waste.")
        if not move or move not in self._uncovered():
            raise IllegalMove(f"{move} is covered.")
        if not self._fits_waste(move):
            raise IllegalMove(f"{move} is not one rank above or below {self.waste[-1]}.")
        return self._take(move)

    def effect(self, move: Move) -> Effect:
        return {"card": move, "to": "waste", "score": self.score - 1}

    def view(self) -> dict[str, Any]:
        return {**self._layout(), "waste": list(self.waste)}

    def _fits_waste(self, card: Card) -> bool:
        return not self.waste or card[0] + self.waste[-1][0] in self.rules.neighbouring_ranks


@dataclass(frozen=True)
class Columns(Table):
    columns: tuple[tuple[Card, ...], ...]  # each ends with its uncovered card

    @property
    def score(self) -> int:
        return sum(map(len, self.columns))

    @cached_property
    def _tops(self) -> list[Card]:
        return [column[-1] if column else "" for column in self.columns]

    def _uncovered(self) -> list[Card]:
        return self._tops

    def _take(self, card: Card) -> Self:
        columns, tops = list(self.columns), self._tops.copy()
        index = tops.index(card)
        columns[index] = left = columns[index][:-1]
        tops[index] = left[-1] if left else ""
        # A replay does this for each move, and `dataclasses.replace` takes three times as long.
        table = object.__new__(type(self))
        vars(table).update(
            vars(self), waste=(*self.waste, card), columns=tuple(columns), _tops=tops
        )
        return table

    def _layout(self) -> dict[str, Any]:
        return {"layout": "columns", "columns": [list(column) for column in self.columns]}

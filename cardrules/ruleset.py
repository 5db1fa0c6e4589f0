"""The one small interface that every game fills in."""

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, Self, TypeAlias, TypedDict

from cardrules.cards import FULL_DECK, Card, Deck
from cardrules.numbered import numbered_deck

Move: TypeAlias = str
DEAL: Move = "deal"  # turn the next card of the stock


class Effect(TypedDict):
    """What a move does, so that a client can draw it without knowing the rules."""

    card: Card | None  # None: the next card of the stock, which nobody has seen
    to: str  # the top card of a stack, "waste" or "row"
    score: int


class Position(Protocol):
    """An immutable state of the table."""

    @property
    def score(self) -> int:
        """What is left on the table. Lower is better."""

    def legal_moves(self) -> list[Move]: ...

    def play(self, move: Move) -> Self:
        """The position after a parsed move. Raises `IllegalMove` with the reason."""

    def effect(self, move: Move) -> Effect:
        """What a legal move would do."""

    def view(self) -> dict[str, Any]:
        """The table as JSON, with only what the player may see."""


@dataclass(frozen=True, kw_only=True)
class Ruleset(ABC):
    """All that the rest of the program may know about a game."""

    id: str
    name: str
    hidden_cards: bool = False
    # A daily's par is at most this: the winning score, or the best tenth of shuffled decks.
    daily_par: int
    # The difficulty indexes at which medium, hard and expert begin. After a change to the
    # simulated players or to `daily_par`, `benchmarks/difficulty.py calibrate` prints them anew.
    difficulty_thresholds: tuple[float, ...] = ()

    game: ClassVar[str]
    winning_score: ClassVar[int]
    # False for a game that gets no dailies until the organiser chooses it, so that an upgrade
    # leaves a league's days as they are.
    runs_by_default: ClassVar[bool] = True
    longest_game: ClassVar[int] = len(FULL_DECK)  # in moves
    long_line: ClassVar[int] = 20  # moves; a shorter game is never flagged as fast or copied
    # Its solver's position class, as `module:name`, so that the rules load without Numba.
    solver: ClassVar[str]
    allows_partial_deck: ClassVar[bool] = False
    # The labelled lines of a deal file in columns, and how many cards each holds. In the deck,
    # those cards follow the columns' cards, in this order.
    labelled_piles: ClassVar[dict[str, int]] = {"foundations": 0}
    # The card that such a pile holds in every deal, if there is one. A file may leave its line out.
    fixed_piles: ClassVar[dict[str, Card]] = {}

    @abstractmethod
    def start(self, deck: Deck) -> Position: ...

    @abstractmethod
    def parse_move(self, text: str) -> Move:
        """The move in the one form that we write. Raises `MalformedMove`."""

    @property
    def columns(self) -> int | None:
        """How many columns the deck is dealt into, if it is."""
        return None

    @property
    def column_height(self) -> int | None:
        cards = len(FULL_DECK) - sum(self.labelled_piles.values())
        return cards // self.columns if self.columns else None

    @property
    def shuffles_play_well(self) -> bool:
        """False where `random_deck` has to build a deck, because shuffled ones die at once."""
        return True

    def reveals_card(self, move: Move) -> bool:
        """Such a move cannot be undone."""
        return move == DEAL

    def numbered_deck(self, number: int) -> Deck:
        return numbered_deck(number)

    def random_deck(self, rng: random.Random) -> Deck:
        return tuple(rng.sample(FULL_DECK, len(FULL_DECK)))

"""An All in a Row position, and the choice of method for each ruleset."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from cardrules.cards import FULL_DECK, Deck, rank_of
from cardrules.games.waste import WasteRuleset
from cardrules.ruleset import Move
from cardrules.solver.all_in_a_row.backward import Backward
from cardrules.solver.all_in_a_row.exhaustive import Exhaustive
from cardrules.solver.all_in_a_row.players import play_game
from cardrules.solver.all_in_a_row.table import (
    CARDS,
    EMPTY_WASTE,
    lay_out,
    play_moves,
    playable,
)
from cardrules.solver.jit import Ints, zeros
from cardrules.solver.search import Search
from cardrules.solver.visited import MAX_SLOTS

_FANS = 17
_FIRST_TURN = 1000  # nodes
_RANKS = {card: rank_of(card) for card in FULL_DECK}


@dataclass(frozen=True, eq=False)
class AllInARowPosition:
    rules: WasteRuleset
    deck: Deck
    layout: Ints
    table: int
    waste: int

    _max_slots: ClassVar[int] = MAX_SLOTS  # for each direction of the search

    @classmethod
    def deal(cls, rules: WasteRuleset, deck: Deck) -> Self:
        layout = lay_out(bytes(map(_RANKS.__getitem__, deck)), rules.king_meets_ace)
        return cls(rules, deck, layout, (1 << len(deck)) - 1, EMPTY_WASTE)

    @property
    def _folded(self) -> bool:
        return self.rules.columns is not None

    @property
    def score(self) -> int:
        return self.table.bit_count()

    def legal_moves(self) -> list[Move]:
        cards = playable(self.layout, self._folded, self.table, self.waste)
        return [name for card, name in enumerate(self.deck) if cards >> card & 1]

    def after(self, moves: Sequence[Move]) -> Self | None:
        numbers = {name: card for card, name in enumerate(self.deck)}
        cards = bytes([numbers.get(move, CARDS) for move in moves])
        table, waste = play_moves(self.layout, self._folded, self.table, self.waste, cards)
        return None if table < 0 else type(self)(self.rules, self.deck, self.layout, table, waste)

    def narrow(self, search: Search) -> None:
        """Search from both ends by turns, since either may be the narrow one."""
        forward = Exhaustive(
            self.layout, self._folded, self.table, self.waste, max_slots=self._max_slots
        )
        backward = None
        while not search.is_over:
            turn = _FIRST_TURN + search.nodes // 4
            self._offer(search, forward.run(search, turn, search.low, search.target))
            if forward.is_finished:
                search.proved(search.target + 1)
            if self._folded and self.rules.king_meets_ace and not search.is_over:
                backward = backward or Backward(
                    self.layout, self.table, self.waste, self._max_slots
                )
                self._offer(search, backward.run(search, turn))

    def _offer(self, search: Search, line: list[int]) -> None:
        search.found(self.score - len(line), [self.deck[card] for card in line])

    def simulate(self, skill: int, seed: int) -> tuple[int, list[Move]]:
        dice, line, frames = np.array([seed], np.int64), zeros(CARDS), zeros(skill + 1, 2)
        length = play_game(self.layout, self._folded, self.table, self.waste, dice, frames, line)
        return self.score - length, [self.deck[card] for card in line[:length].tolist()]


class BlackHolePosition(AllInARowPosition):
    """Its `deck` leaves out the ace of spades, which starts on the waste."""

    _max_slots = 1 << 21  # 16 MB, which keeps a process that solves it under 200 MB

    @classmethod
    def deal(cls, rules: WasteRuleset, deck: Deck) -> Self:
        deck = tuple(card for card in deck if card != "AS")
        layout = lay_out(bytes(map(_RANKS.__getitem__, deck)), rules.king_meets_ace, _FANS)
        return cls(rules, deck, layout, (1 << len(deck)) - 1, _RANKS["AS"])

    def narrow(self, search: Search) -> None:
        """Most deals can be won, and only a search that wants a win can prune by the ring."""
        if search.low == 0 < search.target:
            win = Search(0, search.high, search.nodes_left // 2, goal=0)
            super().narrow(win)
            search.nodes += win.nodes
            search.found(win.high, win.line)
            search.proved(win.low)
        super().narrow(search)

"""A Golf position, and the widths at which it is searched."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from cardrules.cards import Deck, rank_of
from cardrules.games.golf import Golf
from cardrules.ruleset import Move
from cardrules.solver.all_in_a_row.table import CARDS, lay_out
from cardrules.solver.golf.layers import TABLES, search_layers
from cardrules.solver.golf.players import play_game
from cardrules.solver.golf.table import COLUMNS, DEAL, LAID_OUT, STOCK, list_moves, play_moves
from cardrules.solver.jit import Ints, zeros
from cardrules.solver.search import Search

_WIDTHS = 8, 64, 512, TABLES


@dataclass(frozen=True, eq=False)
class GolfPosition:
    names: dict[int, Move]  # by the move's number
    layout: Ints
    table: int
    waste: int
    stock: int

    @classmethod
    def deal(cls, rules: Golf, deck: Deck) -> Self:
        names = dict(enumerate(deck[:LAID_OUT])) | {DEAL: "deal"}
        ranks = bytes(map(rank_of, deck))
        layout = lay_out(ranks, rules.king_meets_ace, COLUMNS)
        return cls(names, layout, (1 << LAID_OUT) - 1, ranks[LAID_OUT], STOCK)

    @property
    def score(self) -> int:
        return self.table.bit_count()

    def legal_moves(self) -> list[Move]:
        moves = list_moves(self.layout, self.table, self.waste, self.stock)
        return [name for move, name in self.names.items() if moves >> move & 1]

    def after(self, moves: Sequence[Move]) -> Self | None:
        numbers = {name: move for move, name in self.names.items()}
        codes = bytes([numbers.get(move, CARDS) for move in moves])
        table, waste, stock = play_moves(self.layout, self.table, self.waste, self.stock, codes)
        return None if table < 0 else replace(self, table=table, waste=waste, stock=stock)

    def narrow(self, search: Search) -> None:
        """Narrow beams find most wins. The last is as wide as the game, and so is a proof."""
        for width in _WIDTHS:
            if search.is_over:
                return
            line, is_complete = search_layers(
                self.layout, self.table, self.waste, self.stock, search, width
            )
            search.found(*self._outcome(line))
            if is_complete:
                search.proved(search.target + 1)

    def simulate(self, skill: int, seed: int) -> tuple[int, list[Move]]:
        dice, line, frames = np.array([seed], np.int64), zeros(CARDS), zeros(skill + 1, 2)
        length = play_game(self.layout, self.table, self.waste, self.stock, dice, frames, line)
        return self._outcome(line[:length].tolist())

    def _outcome(self, line: list[int]) -> tuple[int, list[Move]]:
        return self.score - len(line) + line.count(DEAL), [self.names[move] for move in line]

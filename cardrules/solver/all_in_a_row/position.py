"""An All in a Row position, and the choice of method for each ruleset."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from cardrules.all_in_a_row import AllInARow
from cardrules.cards import FULL_DECK, Deck, rank_of
from cardrules.ruleset import Move
from cardrules.solver.all_in_a_row.exhaustive import explore
from cardrules.solver.all_in_a_row.players import LOOK_AHEAD, play_game
from cardrules.solver.all_in_a_row.table import (
    CARDS,
    DEAL_ROWS,
    EMPTY_WASTE,
    lay_out,
    play_moves,
    playable,
)
from cardrules.solver.jit import Ints, zeros
from cardrules.solver.search import Search
from cardrules.solver.visited import Visited

_RANKS = {card: rank_of(card) for card in FULL_DECK}


@dataclass(frozen=True, eq=False)
class AllInARowPosition:
    rules: AllInARow
    deck: Deck
    layout: Ints
    table: int
    waste: int

    @classmethod
    def deal(cls, rules: AllInARow, deck: Deck) -> Self:
        layout = zeros(DEAL_ROWS, CARDS)
        lay_out(bytes(map(_RANKS.__getitem__, deck)), rules.king_meets_ace, layout)
        return cls(rules, deck, layout, (1 << len(deck)) - 1, EMPTY_WASTE)

    @property
    def score(self) -> int:
        return self.table.bit_count()

    def legal_moves(self) -> list[Move]:
        cards = playable(self.layout, self.rules.folded, self.table, self.waste)
        return [name for card, name in enumerate(self.deck) if cards >> card & 1]

    def after(self, moves: Sequence[Move]) -> Self | None:
        numbers = {name: card for card, name in enumerate(self.deck)}
        cards = bytes([numbers.get(move, CARDS) for move in moves])
        table, waste = play_moves(self.layout, self.rules.folded, self.table, self.waste, cards)
        return None if table < 0 else type(self)(self.rules, self.deck, self.layout, table, waste)

    def narrow(self, search: Search) -> None:
        frames, line, visited, depth = zeros(CARDS + 1, 3), zeros(CARDS), Visited(), 0
        folded = self.rules.folded
        frames[0, :2] = self.table, playable(self.layout, folded, self.table, self.waste)
        while not search.is_over:
            nodes = min(1000 + search.nodes, search.nodes_left)
            slots = visited.with_room_for(nodes)
            depth, nodes, length = explore(
                self.layout, folded, frames, depth, slots, search.low, search.target, nodes, line
            )
            visited.count += nodes
            search.nodes += nodes
            search.found(self.score - length, [self.deck[card] for card in line[:length]])
            if depth < 0:
                search.proved(search.target + 1)

    def simulate(self, players: int, seed: int) -> Ints:
        dice, line, scores = np.array([seed], np.int64), zeros(CARDS), zeros(players)
        scratch = zeros(LOOK_AHEAD + 1, 2)
        for player in range(players):
            scores[player] = self.score - play_game(
                self.layout, self.rules.folded, self.table, self.waste, dice, scratch, line
            )
        return scores

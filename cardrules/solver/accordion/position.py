"""An Accordion position, and the choice of method for each ruleset."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from cardrules.cards import Deck
from cardrules.games.accordion import Accordion
from cardrules.ruleset import Move
from cardrules.solver.accordion.beam import MAX_WIDTH, Beam, sweepers
from cardrules.solver.accordion.exhaustive import Exhaustive
from cardrules.solver.accordion.players import play_game
from cardrules.solver.accordion.row import (
    CARD_CODES,
    MAX_MOVES,
    MOVE_CODES,
    ROW_WORDS,
    deal_out,
    lay_out,
    list_moves,
    move_names,
    play_moves,
    score_of,
)
from cardrules.solver.accordion.strict import fold_runs
from cardrules.solver.jit import Ints, zeros
from cardrules.solver.search import Search

_FIRST_TURN = 1000  # nodes; short turns keep the table small until the search proves long
_FIRST_WIDTH = 8
_SWEEPERS = 6  # ranks to try before widening the beam


@dataclass(frozen=True, eq=False)
class AccordionPosition:
    row: Ints
    jumps_three: bool
    must_move: bool  # a card may be dealt only when no stack can move

    @classmethod
    def deal(cls, rules: Accordion, deck: Deck) -> Self:
        row, cards = zeros(ROW_WORDS), bytes(map(CARD_CODES.__getitem__, deck))
        lay_out(cards, 1 if rules.hidden_cards else len(deck), row)
        return cls(row, 3 in rules.jumps, rules.deals_only_when_stuck)

    @property
    def score(self) -> int:
        return score_of(self.row)

    def legal_moves(self) -> list[Move]:
        moves = zeros(MAX_MOVES)
        count = list_moves(self.row, self.jumps_three, self.must_move, moves)
        return move_names(moves[:count])

    def after(self, moves: Sequence[Move]) -> Self | None:
        row = self.row.copy()
        codes = np.array([MOVE_CODES.get(move, -1) for move in moves], np.int64)
        if not play_moves(row, self.jumps_three, self.must_move, codes):
            return None
        return type(self)(row, self.jumps_three, self.must_move)

    def narrow(self, search: Search) -> None:
        if not self.jumps_three:
            fold_runs(self.row, search)
        elif self.must_move:
            exhaustive = Exhaustive(self.row)
            while not search.is_over:
                exhaustive.run(search, _FIRST_TURN + search.nodes)
        else:
            # A deal spoils no move, so nothing is lost by dealing every card first.
            row, deals = deal_out(self.row)
            high = search.high
            _sweep_and_prove(row, search)
            if search.high < high:
                search.line = ("deal",) * deals + search.line

    def simulate(self, skill: int, seed: int) -> tuple[int, list[Move]]:
        dice, line = np.array([seed], np.int64), zeros(MAX_MOVES)
        score, length = play_game(self.row, self.jumps_three, self.must_move, skill, dice, line)
        return score, move_names(line[:length])


def _sweep_and_prove(row: Ints, search: Search) -> None:
    """Ever wider beams look for a line, by turns with the search that can prove there is none."""
    ranks, width, exhaustive = sweepers(row), _FIRST_WIDTH, None
    while not search.is_over:
        if width <= MAX_WIDTH:
            beam = Beam(row, width)
            for rank in ranks[:_SWEEPERS]:
                beam.run(search, rank)
                if search.is_over:
                    return
            width *= 4
        exhaustive = exhaustive or Exhaustive(row)
        exhaustive.run(search, search.nodes)

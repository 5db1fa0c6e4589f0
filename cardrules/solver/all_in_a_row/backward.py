"""The search from the end of the game.

Turn every column upside down, and a win runs backwards. A line that leaves `k` cards becomes a win
that begins with `k` free cards. Many deals are lost to a blocked ending, which the forward search
meets again at the end of every line, and this one meets once.
"""

from cardrules.solver.all_in_a_row.exhaustive import Exhaustive
from cardrules.solver.all_in_a_row.pruning import EVERY_RANK
from cardrules.solver.all_in_a_row.table import CARDS, EMPTY_WASTE, RANK, RANKS, columns_of, lay_out
from cardrules.solver.jit import Ints
from cardrules.solver.search import Search
from cardrules.solver.visited import MAX_SLOTS


class Backward:
    """Tries for the lowest score not yet ruled out, so the first line that it finds is the best."""

    def __init__(self, layout: Ints, table: int, waste: int, max_slots: int = MAX_SLOTS) -> None:
        self._originals = [0] * CARDS  # by card of the upturned table
        upturned, columns = 0, columns_of(layout)
        for column in range(columns):
            cards = [card for card in range(column, CARDS, columns) if table >> card & 1]
            for card, original in zip(cards, reversed(cards), strict=True):
                self._originals[card] = original
                upturned |= 1 << card
        ranks = layout[RANK].tolist()
        layout = lay_out(bytes(ranks[card] for card in self._originals), True, columns)
        finals = 1 << (waste + 1) % RANKS | 1 << (waste - 1) % RANKS
        if waste == EMPTY_WASTE:
            finals = EVERY_RANK
        self._exhaustive = Exhaustive(layout, True, upturned, EMPTY_WASTE, finals, max_slots)
        self._left = 0

    def run(self, search: Search, nodes: int) -> list[int]:
        """The best line, played forwards, if this turn finds it."""
        if self._left < search.low:
            self._left = search.low
            self._exhaustive.restart(free=search.low)
        line = self._exhaustive.run(search, nodes, low=0, target=0)
        if self._exhaustive.is_finished:
            search.proved(self._left + 1)
        return [self._originals[card] for card in reversed(line[self._left :])]

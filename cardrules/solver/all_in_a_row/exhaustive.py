"""Depth-first search of every line. It can be paused and resumed."""

from cardrules.solver.all_in_a_row.pruning import (
    EVERY_RANK,
    demand_of,
    possible_finals,
    total_demand,
    undominated,
)
from cardrules.solver.all_in_a_row.table import CARDS, EMPTY_WASTE, RANK, playable
from cardrules.solver.bits import bit_count, bit_length
from cardrules.solver.jit import Ints, kernel, zeros
from cardrules.solver.search import Search
from cardrules.solver.visited import MAX_SLOTS, Visited, first_visit

_TABLE, _UNTRIED, _CARD, _DEMAND, _FINALS = range(5)  # a frame of the stack
_NODES_FOR_EACH_CHOICE = 4  # about; only positions with a choice are remembered


class Exhaustive:
    def __init__(
        self,
        layout: Ints,
        folded: bool,
        table: int,
        waste: int,
        finals: int = EVERY_RANK,
        max_slots: int = MAX_SLOTS,
    ) -> None:
        """`finals` has a bit for each rank on which a win may end."""
        self._layout, self._folded = layout, folded
        cards = playable(layout, folded, table, waste)
        self._root = table, cards, 0, total_demand(layout, table), finals
        self._frames, self._line = zeros(CARDS + 1, _FINALS + 1), zeros(CARDS)
        self._visited = Visited(max_slots)
        self.restart(free=0)

    def restart(self, free: int) -> None:
        """Begin again, taking `free` uncovered cards of any rank before the line proper.

        The positions that failed so far are not searched again.
        """
        self._free, self._depth = free, 0
        self._frames[0] = self._root

    @property
    def is_finished(self) -> bool:
        return self._depth < 0

    def run(self, search: Search, nodes: int, low: int, target: int) -> list[int]:
        """The best line found that leaves at most `target` cards. It stops at one leaving `low`."""
        nodes = min(nodes, search.nodes_left)
        slots = self._visited.with_room_for(nodes // _NODES_FOR_EACH_CHOICE)
        self._depth, spent, length = _explore(
            self._layout,
            self._folded,
            self._frames,
            self._depth,
            slots,
            self._free,
            low,
            target,
            nodes,
            self._line,
        )
        self._visited.count += spent // _NODES_FOR_EACH_CHOICE
        search.nodes += spent
        line: list[int] = self._line[:length].tolist()
        return line


@kernel
def _explore(
    layout: Ints,
    folded: bool,
    frames: Ints,
    depth: int,
    slots: Ints,
    free: int,
    low: int,
    target: int,
    budget: int,
    line: Ints,
) -> tuple[int, int, int]:
    """Returns the depth (-1 once finished), the nodes spent, and the best line's length."""
    nodes = length = 0
    while depth >= 0 and nodes < budget and target >= low:
        frame = frames[depth]
        if not frame[_UNTRIED]:
            depth -= 1
            continue
        card = frame[_CARD] = bit_length(frame[_UNTRIED]) - 1  # from the tallest column first
        frame[_UNTRIED] ^= 1 << card
        table, waste = frame[_TABLE] ^ 1 << card, layout[RANK, card]
        demand, finals = frame[_DEMAND] - demand_of(waste), frame[_FINALS]
        state = waste + 1
        if depth < free:
            # The same table with more free cards to come is another position.
            waste, state = EMPTY_WASTE, EMPTY_WASTE + free - depth
        cards = playable(layout, folded, table, waste)
        if not cards and bit_count(table) > target:
            continue
        if folded:
            cards = undominated(layout, cards)
            if target == 0 and depth >= free:  # the ring says nothing of lines that leave cards
                finals = possible_finals(layout, table, card, demand, finals)
                if not finals:
                    continue
        # Where there is no choice, going on is cheaper than asking whether we have been here.
        if cards & cards - 1 and not first_visit(slots, table | state << CARDS):
            continue
        nodes += 1
        depth += 1
        frames[depth, _TABLE], frames[depth, _UNTRIED] = table, cards
        frames[depth, _DEMAND], frames[depth, _FINALS] = demand, finals
        if bit_count(table) <= target:
            target, length = bit_count(table) - 1, depth
            for ply in range(depth):
                line[ply] = frames[ply, _CARD]
    return depth, nodes, length

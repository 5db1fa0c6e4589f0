"""Depth-first search of every line."""

from cardrules.solver.all_in_a_row.table import CARDS, RANK, playable
from cardrules.solver.bits import bit_count, bit_length
from cardrules.solver.jit import Ints, kernel
from cardrules.solver.visited import first_visit


@kernel
def explore(
    deal: Ints,
    folded: bool,
    frames: Ints,
    depth: int,
    slots: Ints,
    low: int,
    target: int,
    budget: int,
    line: Ints,
) -> tuple[int, int, int]:
    """Returns the depth (-1 once finished), the nodes spent, and the best line's length."""
    nodes = length = 0
    while depth >= 0 and nodes < budget and target >= low:
        table, untried = frames[depth, 0], frames[depth, 1]
        if not untried:
            depth -= 1
            continue
        card = bit_length(untried) - 1
        frames[depth, 1], frames[depth, 2] = untried ^ 1 << card, card
        table, waste = table ^ 1 << card, deal[RANK, card]
        if not first_visit(slots, table | (waste + 1) << CARDS):
            continue
        nodes += 1
        depth += 1
        frames[depth, 0], frames[depth, 1] = table, playable(deal, folded, table, waste)
        if bit_count(table) <= target:
            target, length = bit_count(table) - 1, depth
            for ply in range(depth):
                line[ply] = frames[ply, 2]
    return depth, nodes, length

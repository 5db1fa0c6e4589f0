"""The rules that cut a search of the folded layout short, and why each is sound.

Most rest on one idea. A line is a walk round the ring of 13 ranks, and edge `r` of the ring joins
rank `r` to the next. A walk that clears the table enters and leaves each rank once for each of its
cards, except that it starts on the waste's rank and ends on some final rank. That makes 13
equations in the crossings of 13 edges, and because 13 is odd they have exactly one solution.

The crossings are packed four bits to an edge. A real walk crosses no edge more than seven times,
since two ranks have eight cards. A count outside 0 to 7 may spill into its neighbour, but then no
walk exists, so whatever the rules make of it, no win is lost.
"""

import numpy as np

from cardrules.solver.all_in_a_row.table import (
    OF_RANK,
    RANK,
    RANKS,
    UP_TO_RANK,
    bottoms_of,
    columns_of,
)
from cardrules.solver.bits import bit_count, lowest_bit
from cardrules.solver.jit import Ints, inlined, kernel

EVERY_RANK = (1 << RANKS) - 1

_ONES = sum(1 << 4 * edge for edge in range(RANKS))
_SIGNS = 8 * _ONES
# By rank: one crossing of every other edge, from the edge above the rank round to the one below.
_ALTERNATE = np.array(
    [sum(1 << 4 * ((rank + step) % RANKS) for step in range(0, RANKS, 2)) for rank in range(RANKS)]
)


@inlined
def demand_of(rank: int) -> int:
    """What one card adds to the crossings: +1, -1, ... +1, which cancels at every other rank."""
    alternate: int = _ALTERNATE[rank]
    return 2 * alternate - _ONES


@kernel
def total_demand(layout: Ints, table: int) -> int:
    """The crossings of a walk that ends on the rank where it starts."""
    demand = 0
    for rank in range(RANKS):
        demand += bit_count(table & layout[OF_RANK, rank]) * demand_of(rank)
    return demand


@inlined
def crossings_between(demand: int, waste: int, final: int) -> int:
    crossings: int = demand + _ALTERNATE[waste] - _ALTERNATE[final]
    return crossings


@inlined
def possible_finals(layout: Ints, table: int, card: int, demand: int, finals: int) -> int:
    """`finals` less ranks on which no win can end, now that `card` is on the waste.

    One survivor is enough to keep the position alive, so the rest are left for later.
    """
    waste: int = layout[RANK, card]
    if not table:
        return finals & 1 << waste
    while finals:
        final = lowest_bit(finals)
        crossings = crossings_between(demand, waste, final)
        if not (
            has_no_last_card(layout, table, final)
            or is_overdrawn(crossings)
            or is_cut_off(crossings, waste)
            or burns_a_bridge(layout, table, card, crossings)
            or needs_two_trips(layout, table, card, crossings)
        ):
            break
        finals &= finals - 1
    return finals


@inlined
def has_no_last_card(layout: Ints, table: int, final: int) -> bool:
    """The last card of a win covers nothing, so it is the bottom card of a column."""
    return not table & bottoms_of(layout) & layout[OF_RANK, final]


@inlined
def is_overdrawn(crossings: int) -> bool:
    """No edge is crossed fewer than 0 times, or more than 7."""
    return crossings & _SIGNS != 0


@inlined
def _needed_edges(crossings: int) -> int:
    """As the lowest of each edge's four bits."""
    return (crossings + 7 * _ONES) >> 3 & _ONES


@inlined
def _edges_crossed(times: int, crossings: int) -> int:
    return _needed_edges(crossings ^ times * _ONES) ^ _ONES


@inlined
def _near_side(layout: Ints, table: int, card: int, edge: int, other: int) -> int:
    """Two edges, each given by its bit, cut the ring in two. These cards are on `card`'s side."""
    side: int = layout[UP_TO_RANK, edge >> 2] ^ layout[UP_TO_RANK, other >> 2]
    return table & (side if side >> card & 1 else ~side)


@inlined
def is_cut_off(crossings: int, waste: int) -> bool:
    """A walk is connected: the edges that it still needs form one arc, which touches its start."""
    needed = _needed_edges(crossings)
    needed_below = (needed << 4 | needed >> 4 * (RANKS - 1)) & _ONES
    return bit_count(needed & ~needed_below) > 1 or not (needed | needed_below) >> 4 * waste & 1


@inlined
def burns_a_bridge(layout: Ints, table: int, card: int, crossings: int) -> bool:
    """Once the ring has a gap, an edge with one crossing left is a bridge with no way back.

    Every card on the near side must go before every card on the far side. That cannot be done if
    a far card covers a near one.
    """
    gaps, bridges = _edges_crossed(0, crossings), _edges_crossed(1, crossings)
    while gaps and bridges:
        near = _near_side(layout, table, card, lowest_bit(gaps), lowest_bit(bridges))
        if near << columns_of(layout) & table & ~near:
            return True
        bridges &= bridges - 1
    return False


@inlined
def needs_two_trips(layout: Ints, table: int, card: int, crossings: int) -> bool:
    """Two edges with two crossings between them allow one trip to the far side, and back.

    That trip takes every far card. It cannot, if a near card lies between two far ones.
    """
    gaps, columns = _edges_crossed(0, crossings), columns_of(layout)
    edges = gaps & -gaps if gaps else _edges_crossed(1, crossings)
    while edges:
        edge = lowest_bit(edges)
        edges &= edges - 1
        others = _edges_crossed(2, crossings) if gaps else edges
        while others:
            near = _near_side(layout, table, card, edge, lowest_bit(others))
            far = table ^ near
            if near & (far >> columns | far >> 2 * columns) & far << columns:
                return True
            others &= others - 1
    return False


@inlined
def undominated(layout: Ints, cards: int) -> int:
    """The moves worth trying among playable `cards`.

    A card that covers nothing can wait while another of its rank is playable. Swap the two in any
    line: the ranks come in the same order, and no card is uncovered later than it was.
    """
    bottoms = cards & bottoms_of(layout)
    while bottoms:
        card = lowest_bit(bottoms)
        if cards & layout[OF_RANK, layout[RANK, card]] != 1 << card:
            cards ^= 1 << card
        bottoms &= bottoms - 1
    return cards

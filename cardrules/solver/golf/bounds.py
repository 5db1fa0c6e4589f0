"""A lower bound on the score, from the ranks alone."""

from cardrules.solver.all_in_a_row.table import CARDS, FOLLOWERS, OF_RANK, RANKS
from cardrules.solver.bits import bit_count
from cardrules.solver.jit import Ints, inlined


@inlined
def unmatched_cards(layout: Ints, table: int, stock: int) -> int:
    """How many cards must stay, if the next move is a deal. Otherwise it can be one fewer.

    Each card taken lands on a card of its own, one rank away, from the table or the stock. Going up
    the ranks and using the lower neighbours first finds the most such pairs. Where king meets ace,
    both are counted at each end of the ranks, which can only lower the bound.
    """
    targets, unmatched = table | ((1 << stock) - 1) << CARDS - stock, 0
    # The cards still free, one rank below the rank in hand and of that rank itself.
    below = bit_count(targets & layout[FOLLOWERS, 0] & layout[OF_RANK, RANKS - 1])
    level = bit_count(targets & layout[OF_RANK, 0])
    for rank in range(RANKS):
        higher = layout[OF_RANK, rank + 1 if rank + 1 < RANKS else 0]
        above = bit_count(targets & layout[FOLLOWERS, rank] & higher)
        spare = below + above - bit_count(table & layout[OF_RANK, rank])
        unmatched += max(-spare, 0)
        below, level = level, min(max(spare, 0), above)
    return unmatched

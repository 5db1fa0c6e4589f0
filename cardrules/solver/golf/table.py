"""The move generator: All in a Row's, on seven columns, with a stock.

The layout holds the whole deck, so the stock is known by how many cards are left in it.
"""

from cardrules.solver.all_in_a_row.table import CARDS, RANK, playable
from cardrules.solver.jit import Ints, inlined, kernel

COLUMNS, HEIGHT = 7, 5
LAID_OUT = COLUMNS * HEIGHT
BOTTOMS = (1 << COLUMNS) - 1  # the cards that cover nothing
STOCK = CARDS - LAID_OUT - 1
DEAL = CARDS + 1  # as a move. `CARDS` stands for text that is no move.


@inlined
def turned(layout: Ints, stock: int) -> int:
    """The rank of the card that leaves `stock` cards when it is turned."""
    rank: int = layout[RANK, CARDS - 1 - stock]
    return rank


@kernel
def list_moves(layout: Ints, table: int, waste: int, stock: int) -> int:
    """A bit for each legal move."""
    return playable(layout, True, table, waste) | (1 << DEAL if stock and table else 0)


@kernel
def play_moves(
    layout: Ints, table: int, waste: int, stock: int, moves: bytes
) -> tuple[int, int, int]:
    """The table, the waste's rank and the stock afterwards. An illegal move gives table -1."""
    for move in moves:
        if not list_moves(layout, table, waste, stock) >> move & 1:
            return -1, waste, stock
        if move == DEAL:
            waste, stock = turned(layout, stock - 1), stock - 1
        else:
            table, waste = table ^ 1 << move, layout[RANK, move]
    return table, waste, stock

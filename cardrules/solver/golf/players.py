"""All in a Row's simulated player, who here deals when stuck, and never sees the stock."""

from cardrules.solver.all_in_a_row.players import play_game as play_chain
from cardrules.solver.golf.table import DEAL, turned
from cardrules.solver.jit import Ints, kernel


@kernel
def play_game(
    layout: Ints, table: int, waste: int, stock: int, dice: Ints, frames: Ints, line: Ints
) -> int:
    """Writes the line and returns its length."""
    length = 0
    while True:
        for _ in range(play_chain(layout, True, table, waste, dice, frames, line[length:])):
            table ^= 1 << line[length]
            length += 1
        if not (stock and table):
            return length
        waste, stock = turned(layout, stock - 1), stock - 1
        line[length] = DEAL
        length += 1

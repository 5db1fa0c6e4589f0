"""A simulated player, who looks one move ahead and never at the stock."""

from cardrules.solver.accordion.row import (
    DEAL,
    Row,
    dealt_one,
    has_stock,
    load,
    move_code,
    moved,
    movers,
)
from cardrules.solver.bits import bit_count, lowest_bit
from cardrules.solver.chance import roll
from cardrules.solver.jit import Ints, inlined, kernel

_MOVE_WORTH = 16
_WHIM = 32  # up to two moves' worth of chance in each judgement


@inlined
def _options(row: Row, jumps_three: bool) -> int:
    return bit_count(movers(row, 1)) + (bit_count(movers(row, 3)) if jumps_three else 0)


@kernel
def play_game(words: Ints, jumps_three: bool, must_move: bool, dice: Ints, line: Ints) -> int:
    """Favour the move that leaves the most moves. Writes the line and returns its length."""
    row, length = load(words), 0
    while True:
        if has_stock(row) and not (must_move and _options(row, jumps_three)):
            row, line[length] = dealt_one(row), DEAL
        else:
            best, best_place, best_jump = -1, 0, 0
            for jump in range(1, 4 if jumps_three else 2, 2):
                places = movers(row, jump)
                while places:
                    place = lowest_bit(places)
                    places &= places - 1
                    appeal = _MOVE_WORTH * _options(moved(row, place, jump), jumps_three)
                    appeal += roll(dice, _WHIM)
                    if appeal > best:
                        best, best_place, best_jump = appeal, place, jump
            if best < 0:
                return length
            line[length] = move_code(row, best_place, best_jump)
            row = moved(row, best_place, best_jump)
        length += 1

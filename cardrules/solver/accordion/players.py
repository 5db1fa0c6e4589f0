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

_NOISE = 256  # the most that chance adds to a move's appeal
_WORTH_PER_SKILL = 24  # what each move left open adds, for each step of skill


@inlined
def _options(row: Row, jumps_three: bool) -> int:
    return bit_count(movers(row, 1)) + (bit_count(movers(row, 3)) if jumps_three else 0)


@kernel
def play_game(
    words: Ints, jumps_three: bool, must_move: bool, skill: int, dice: Ints, line: Ints
) -> tuple[int, int]:
    """Favour the moves that leave the most moves; with no skill, choose at random.

    Writes the line, and returns the score and the line's length.
    """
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
                    options = _options(moved(row, place, jump), jumps_three)
                    appeal = options * skill * _WORTH_PER_SKILL + roll(dice, _NOISE)
                    if appeal > best:
                        best, best_place, best_jump = appeal, place, jump
            if best < 0:
                return bit_count(row.cards), length
            line[length] = move_code(row, best_place, best_jump)
            row = moved(row, best_place, best_jump)
        length += 1

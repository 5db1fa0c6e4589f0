"""A simulated player, who looks as many cards ahead as it has skill."""

from cardrules.solver.all_in_a_row.table import RANK, playable
from cardrules.solver.bits import lowest_bit
from cardrules.solver.chance import roll
from cardrules.solver.jit import Ints, inlined, kernel

_NOISE = 256  # chance decides between chains of one length

_TABLE, _UNTRIED = range(2)  # a frame of the look-ahead


@inlined
def _chain(layout: Ints, folded: bool, table: int, card: int, frames: Ints) -> int:
    """The longest chain that begins with `card`, as far as there are frames to follow it."""
    depth = longest = 0
    frames[0, _TABLE], frames[0, _UNTRIED] = table, 1 << card
    while depth >= 0:
        if not frames[depth, _UNTRIED]:
            depth -= 1
            continue
        card = lowest_bit(frames[depth, _UNTRIED])
        frames[depth, _UNTRIED] ^= 1 << card
        table = frames[depth, _TABLE] ^ 1 << card
        depth += 1
        if depth == len(frames):
            return depth
        longest = max(longest, depth)
        frames[depth, _TABLE] = table
        frames[depth, _UNTRIED] = playable(layout, folded, table, layout[RANK, card])
    return longest


@kernel
def play_game(
    layout: Ints, folded: bool, table: int, waste: int, dice: Ints, frames: Ints, line: Ints
) -> int:
    """Start the longest chain in sight. Writes the line and returns its length."""
    length, cards = 0, playable(layout, folded, table, waste)
    while cards:
        best = -1
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            appeal = _NOISE * _chain(layout, folded, table, card, frames) + roll(dice, _NOISE)
            if appeal > best:
                best, line[length] = appeal, card
        table ^= 1 << line[length]
        cards = playable(layout, folded, table, layout[RANK, line[length]])
        length += 1
    return length

"""A simulated player, who follows each chain a few cards ahead before starting it."""

from cardrules.solver.all_in_a_row.table import RANK, playable
from cardrules.solver.bits import lowest_bit
from cardrules.solver.chance import roll
from cardrules.solver.jit import Ints, inlined, kernel

LOOK_AHEAD = 3
_CARD_WORTH = 16  # more than any whim: a longer chain always wins


@inlined
def _chain(deal: Ints, folded: bool, table: int, card: int, untried: Ints) -> int:
    """How many cards can follow this one, up to `LOOK_AHEAD`."""
    depth = longest = 0
    untried[0, 0] = table = table ^ 1 << card
    untried[0, 1] = playable(deal, folded, table, deal[RANK, card])
    while depth >= 0 and longest < LOOK_AHEAD:
        if not untried[depth, 1]:
            depth -= 1
            continue
        card = lowest_bit(untried[depth, 1])
        untried[depth, 1] ^= 1 << card
        table = untried[depth, 0] ^ 1 << card
        depth += 1
        untried[depth, 0] = table
        untried[depth, 1] = playable(deal, folded, table, deal[RANK, card])
        longest = max(longest, depth)
    return longest


@kernel
def play_game(
    deal: Ints, folded: bool, table: int, waste: int, dice: Ints, scratch: Ints, line: Ints
) -> int:
    """Writes the line and returns its length."""
    length = 0
    while playable(deal, folded, table, waste):
        cards = playable(deal, folded, table, waste)
        best = -1
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            appeal = _CARD_WORTH * _chain(deal, folded, table, card, scratch)
            appeal += roll(dice, _CARD_WORTH)
            if appeal > best:
                best, line[length] = appeal, card
        table, waste = table ^ 1 << line[length], deal[RANK, line[length]]
        length += 1
    return length

"""The move generator: the cards on the table as one word.

Bit `i` stands for the card dealt `i`-th, and a move is that number. A column is every thirteenth
bit, or every seventeenth in Black Hole, so one shift finds every uncovered card.
"""

from cardrules.solver.bits import bit_length
from cardrules.solver.jit import Ints, inlined, kernel, zeros

CARDS = 52
COLUMNS = RANKS = 13
BOTTOMS = (1 << COLUMNS) - 1  # the cards of All in a Row that cover nothing
EMPTY_WASTE = RANKS  # in place of the waste's rank

# A layout is what never changes during a game. Its rows:
RANK = 0  # by card
OF_RANK = 1  # by rank: its cards
UP_TO_RANK = 2  # by rank: its cards and those of every lower rank
FOLLOWERS = 3  # by the waste's rank: the cards that may go onto it
_WIDTH = 4  # one number: how many columns there are


def lay_out(ranks: bytes, king_meets_ace: bool, columns: int = COLUMNS) -> Ints:
    layout = zeros(_WIDTH + 1, CARDS)
    layout[_WIDTH, 0] = columns
    _fill(layout, ranks, king_meets_ace)
    return layout


@kernel
def _fill(layout: Ints, ranks: bytes, king_meets_ace: bool) -> None:
    for card in range(len(ranks)):
        layout[RANK, card] = ranks[card]
        layout[OF_RANK, ranks[card]] |= 1 << card
    cards = 0
    for rank in range(RANKS):
        cards |= layout[OF_RANK, rank]
        layout[UP_TO_RANK, rank] = cards
        above = (rank + 1) % RANKS
        if above or king_meets_ace:
            layout[FOLLOWERS, rank] |= layout[OF_RANK, above]
            layout[FOLLOWERS, above] |= layout[OF_RANK, rank]
    layout[FOLLOWERS, EMPTY_WASTE] = cards


@kernel
def columns_of(layout: Ints) -> int:
    columns: int = layout[_WIDTH, 0]
    return columns


@inlined
def bottoms_of(layout: Ints) -> int:
    """The cards that cover nothing."""
    return (1 << columns_of(layout)) - 1


@inlined
def uncovered(table: int, folded: bool, columns: int = COLUMNS) -> int:
    if folded:
        return table & ~(table >> columns)
    return table & -table | (1 << bit_length(table)) >> 1


@kernel
def playable(layout: Ints, folded: bool, table: int, waste: int) -> int:
    followers: int = layout[FOLLOWERS, waste]
    return uncovered(table, folded, columns_of(layout)) & followers


@kernel
def play_moves(layout: Ints, folded: bool, table: int, waste: int, cards: bytes) -> tuple[int, int]:
    """The table and the waste's rank afterwards. The table is -1 if a move is illegal."""
    for card in cards:
        if not playable(layout, folded, table, waste) >> card & 1:
            return -1, waste
        table, waste = table ^ 1 << card, layout[RANK, card]
    return table, waste

"""The move generator: the table as one word.

Bit `i` stands for the card dealt `i`-th, and a move is that number. A column is every thirteenth
bit, so one shift finds every uncovered card.
"""

from cardrules.solver.bits import bit_length
from cardrules.solver.jit import Ints, inlined, kernel

CARDS = 52
COLUMNS = RANKS = 13
EMPTY_WASTE = RANKS  # in place of the waste's rank

# The rows of a deal's array.
RANK = 0  # by card
FOLLOWERS = 1  # by the waste's rank: the cards that may go onto it
OF_RANK = 2  # by rank: its cards
DEAL_ROWS = 3


@inlined
def uncovered(table: int, folded: bool) -> int:
    if folded:
        return table & ~(table >> COLUMNS)
    return table & -table | (1 << bit_length(table)) >> 1


@kernel
def playable(deal: Ints, folded: bool, table: int, waste: int) -> int:
    cards: int = uncovered(table, folded) & deal[FOLLOWERS, waste]
    return cards


@kernel
def lay_out(ranks: bytes, king_meets_ace: bool, deal: Ints) -> None:
    for card in range(len(ranks)):
        deal[RANK, card] = ranks[card]
        deal[OF_RANK, ranks[card]] |= 1 << card
    for rank in range(RANKS if king_meets_ace else RANKS - 1):
        above = (rank + 1) % RANKS
        deal[FOLLOWERS, rank] |= deal[OF_RANK, above]
        deal[FOLLOWERS, above] |= deal[OF_RANK, rank]
    deal[FOLLOWERS, EMPTY_WASTE] = (1 << CARDS) - 1


@kernel
def play_moves(deal: Ints, folded: bool, table: int, waste: int, cards: bytes) -> tuple[int, int]:
    """The table and the waste's rank afterwards. The table is -1 if a move is illegal."""
    for card in cards:
        if not playable(deal, folded, table, waste) >> card & 1:
            return -1, waste
        table, waste = table ^ 1 << card, deal[RANK, card]
    return table, waste

"""The move generator: a row of stacks as bit planes.

Bit `i` of each plane belongs to place `i` in the row. Two planes spell the suit of the card there
and four its rank, so a few shifts compare every card with its neighbour at once.

A card is `16 * suit + rank`. A move is `64 * card + target`, or `DEAL`.
"""

from typing import NamedTuple

from cardrules.cards import FULL_DECK, RANKS, SUITS
from cardrules.ruleset import Move
from cardrules.solver.bits import bit_count, lowest_bit
from cardrules.solver.chance import scramble
from cardrules.solver.jit import Ints, inlined, kernel

DEAL = 0
MAX_MOVES = 2 * len(FULL_DECK)

CARD_CODES = {card: 16 * SUITS.index(card[1]) + RANKS.index(card[0]) for card in FULL_DECK}
MOVE_CODES = {"deal": DEAL} | {
    f"{card}-{target}": 64 * CARD_CODES[card] + CARD_CODES[target]
    for card in FULL_DECK
    for target in FULL_DECK
    if card != target
}
_MOVE_NAMES = {code: name for name, code in MOVE_CODES.items()}


class Row(NamedTuple):
    rank0: int
    rank1: int
    rank2: int
    rank3: int
    suit0: int
    suit1: int
    dealt: int  # the places on the table; the stock waits in the places to their right
    cards: int  # the cards that are not covered yet, stock included, one bit for each


ROW_WORDS = len(Row._fields)
_DEALT, _CARDS = Row._fields.index("dealt"), Row._fields.index("cards")


def move_names(codes: Ints) -> list[Move]:
    return [_MOVE_NAMES[code] for code in codes.tolist()]


def score_of(words: Ints) -> int:
    return int(words[_CARDS]).bit_count()


def deal_out(words: Ints) -> tuple[Ints, int]:
    """The row with its whole stock dealt, and how many deals that takes."""
    row = words.copy()
    row[_DEALT] = (1 << score_of(words)) - 1
    return row, score_of(words) - int(words[_DEALT]).bit_count()


@inlined
def load(words: Ints) -> Row:
    return Row(words[0], words[1], words[2], words[3], words[4], words[5], words[6], words[7])


@inlined
def store(words: Ints, row: Row) -> None:
    words[0], words[1], words[2], words[3], words[4], words[5], words[6], words[7] = row


@inlined
def card_at(row: Row, place: int) -> int:
    return (
        (row.rank0 >> place & 1)
        | (row.rank1 >> place & 1) << 1
        | (row.rank2 >> place & 1) << 2
        | (row.rank3 >> place & 1) << 3
        | (row.suit0 >> place & 1) << 4
        | (row.suit1 >> place & 1) << 5
    )


@inlined
def movers(row: Row, jump: int) -> int:
    """The places whose card matches the one `jump` places to its left."""
    other_suit = (row.suit0 ^ row.suit0 << jump) | (row.suit1 ^ row.suit1 << jump)
    other_rank = (
        (row.rank0 ^ row.rank0 << jump)
        | (row.rank1 ^ row.rank1 << jump)
        | (row.rank2 ^ row.rank2 << jump)
        | (row.rank3 ^ row.rank3 << jump)
    )
    return ~(other_suit & other_rank) & row.dealt & -1 << jump


@inlined
def _moved_plane(plane: int, place: int, jump: int) -> int:
    landing, left = 1 << place - jump, (1 << place) - 1
    return plane & left & ~landing | plane >> jump & landing | plane >> 1 & ~left


@inlined
def moved(row: Row, place: int, jump: int) -> Row:
    return Row(
        _moved_plane(row.rank0, place, jump),
        _moved_plane(row.rank1, place, jump),
        _moved_plane(row.rank2, place, jump),
        _moved_plane(row.rank3, place, jump),
        _moved_plane(row.suit0, place, jump),
        _moved_plane(row.suit1, place, jump),
        row.dealt >> 1,
        row.cards ^ 1 << card_at(row, place - jump),
    )


@inlined
def move_code(row: Row, place: int, jump: int) -> int:
    return 64 * card_at(row, place) + card_at(row, place - jump)


@inlined
def has_stock(row: Row) -> bool:
    return bit_count(row.dealt) < bit_count(row.cards)


@inlined
def dealt_one(row: Row) -> Row:
    dealt = row.dealt << 1 | 1
    return Row(row.rank0, row.rank1, row.rank2, row.rank3, row.suit0, row.suit1, dealt, row.cards)


@inlined
def fingerprint(row: Row) -> int:
    """A 64-bit hash that stands for the row in tables."""
    ranks = scramble(scramble(scramble(scramble(row.rank0) + row.rank1) + row.rank2) + row.rank3)
    rest = scramble(scramble(scramble(scramble(row.cards) + row.dealt) + row.suit0) + row.suit1)
    return ranks + rest


@kernel
def lay_out(cards: bytes, dealt: int, words: Ints) -> None:
    for place in range(len(cards)):
        for plane in range(6):
            words[plane] |= (cards[place] >> plane & 1) << place
        words[_CARDS] |= 1 << cards[place]
    words[_DEALT] = (1 << dealt) - 1


@kernel
def list_moves(words: Ints, jumps_three: bool, must_move: bool, moves: Ints) -> int:
    """Write the legal moves and return how many there are."""
    row, count = load(words), 0
    for jump in range(1, 4 if jumps_three else 2, 2):
        places = movers(row, jump)
        while places:
            moves[count] = move_code(row, lowest_bit(places), jump)
            places &= places - 1
            count += 1
    if has_stock(row) and not (must_move and count):
        moves[count] = DEAL
        count += 1
    return count


@kernel
def play_moves(words: Ints, jumps_three: bool, must_move: bool, moves: Ints) -> bool:
    """Play the moves in place, unless one of them is illegal."""
    row = load(words)
    for move in moves:
        near, far = movers(row, 1), movers(row, 3) if jumps_three else 0
        if move == DEAL:
            if not has_stock(row) or (must_move and near | far):
                return False
            row = dealt_one(row)
            continue
        places = near | far
        while places and card_at(row, lowest_bit(places)) != move >> 6:
            places &= places - 1
        if not places:
            return False
        place = lowest_bit(places)
        if near >> place & 1 and move_code(row, place, 1) == move:
            row = moved(row, place, 1)
        elif far >> place & 1 and move_code(row, place, 3) == move:
            row = moved(row, place, 3)
        else:
            return False
    store(words, row)
    return True

"""All that matters of the lines that reach one table, in one word: its *record*.

More stock is never worse, because a player can always deal it away. So byte `c` holds the most
stock with which column `c` can be played next without dealing, and the last byte the most stock
with which the table is reached at all. Each is one more than that count, so that 0 can mean never.
"""

import numpy as np

from cardrules.solver.all_in_a_row.table import FOLLOWERS, uncovered
from cardrules.solver.bits import bit_count
from cardrules.solver.golf.table import BOTTOMS, COLUMNS, HEIGHT, LAID_OUT, STOCK, turned
from cardrules.solver.jit import Ints, inlined

_BYTES = np.array([8 * (card % COLUMNS) for card in range(LAID_OUT)])  # by card: its column's
_LAST_BYTE = 8 * COLUMNS
_ONES = sum(1 << 8 * byte for byte in range(COLUMNS + 1))
_ROWS = sum(1 << COLUMNS * row for row in range(HEIGHT))
_SPREAD = sum(1 << 7 * column for column in range(COLUMNS))  # multiplies bit `c` into byte `c`


@inlined
def record_of(layout: Ints, table: int, waste: int, byte: int) -> int:
    """The record of one line."""
    cards: int = uncovered(table, True, COLUMNS) & layout[FOLLOWERS, waste]
    columns = cards * _ROWS >> LAID_OUT - COLUMNS & BOTTOMS  # the sum of the rows
    return (columns * _SPREAD & _ONES | 1 << _LAST_BYTE) * byte


@inlined
def _at_least(record: int, other: int) -> int:
    """1 in each byte in which `record` has no less than `other`."""
    return ((record | 0x40 * _ONES) - other) >> 6 & _ONES


@inlined
def merged(record: int, other: int) -> int:
    larger = _at_least(record, other) * 0x3F
    return record & larger | other & ~larger


@inlined
def most_stock(record: int) -> int:
    return (record >> _LAST_BYTE) - 1


@inlined
def must_deal(record: int) -> bool:
    return record << 8 == 0


@inlined
def free_columns(record: int) -> int:
    """How many columns can be played next with none of the stock lost."""
    return bit_count(_at_least(record, (record >> _LAST_BYTE) * _ONES)) - 1


@inlined
def fill_waits(layout: Ints, waits: Ints) -> None:
    """By a record's byte and a card: that byte after dealing until the card fits."""
    for byte in range(2, STOCK + 2):
        followers = layout[FOLLOWERS, turned(layout, byte - 2)]
        for card in range(LAID_OUT):
            waits[byte, card] = byte - 1 if followers >> card & 1 else waits[byte - 1, card]


@inlined
def after_taking(waits: Ints, record: int, card: int) -> int:
    """The most stock that can be left once an uncovered card is taken, as a record's byte."""
    by_dealing: int = waits[record >> _LAST_BYTE & 0xFF, card]
    without_dealing: int = record >> _BYTES[card] & 0xFF
    return max(without_dealing, by_dealing)

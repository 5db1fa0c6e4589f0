"""Breadth-first search over the 6⁷ tables, one layer for each card taken.

More stock is never worse, because a player can always deal it away. So all the lines that reach one
table come down to one word, its *record*. Byte `c` holds the most stock with which column `c` can
be played next without dealing, and the last byte the most stock with which the table is reached at
all. Each byte is one more than that count, so that 0 can mean never.

A layer cut to its best tables makes a beam search. With no layer cut, the search is a proof.
"""

import numpy as np

from cardrules.solver.all_in_a_row.table import CARDS, FOLLOWERS, RANK, uncovered
from cardrules.solver.bits import bit_count, lowest_bit
from cardrules.solver.golf.table import COLUMNS, DEAL, HEIGHT, LAID_OUT, STOCK, turned
from cardrules.solver.jit import Ints, inlined, kernel, zeros
from cardrules.solver.search import Search

TABLES = (HEIGHT + 1) ** COLUMNS

# By card: what it adds to a table's index among the records, and where its column's byte is.
_STRIDES = np.array([(HEIGHT + 1) ** (card % COLUMNS) for card in range(LAID_OUT)])
_BYTES = np.array([8 * (card % COLUMNS) for card in range(LAID_OUT)])
_BOTTOMS = (1 << COLUMNS) - 1
_ROWS = sum(1 << COLUMNS * row for row in range(HEIGHT))
_SPREAD = sum(1 << 7 * column for column in range(COLUMNS))  # multiplies bit `c` into byte `c`
_ONES = sum(1 << 8 * byte for byte in range(COLUMNS + 1))
_LAST_BYTE = 8 * COLUMNS
_APPEALS = 256
_TABLE, _INDEX = range(2)  # an entry of the queue


def search_layers(
    layout: Ints, table: int, waste: int, stock: int, search: Search, width: int
) -> tuple[list[int], bool]:
    """The best line through layers of at most `width` tables, and whether none can be better."""
    records, queue = zeros(TABLES), np.empty((TABLES + 1, 2), np.int64)
    waits, line = zeros(STOCK + 2, LAID_OUT), zeros(CARDS)
    last, nodes, is_complete = _spread(
        layout,
        waits,
        records,
        queue,
        zeros(_APPEALS),
        table,
        waste,
        stock,
        width,
        search.nodes_left,
    )
    search.nodes += nodes
    length = _trace(layout, waits, records, table, waste, stock, last, line)
    return line[:length].tolist(), is_complete


@inlined
def _fill_waits(layout: Ints, waits: Ints) -> None:
    """By a record's byte and a card: that byte after dealing until the card fits."""
    for byte in range(2, STOCK + 2):
        followers = layout[FOLLOWERS, turned(layout, byte - 2)]
        for card in range(LAID_OUT):
            waits[byte, card] = byte - 1 if followers >> card & 1 else waits[byte - 1, card]


@inlined
def _index_of(table: int) -> int:
    index = 0
    for column in range(COLUMNS):
        index += bit_count(table >> column & _ROWS) * _STRIDES[column]
    return index


@inlined
def _record_of(layout: Ints, table: int, waste: int, byte: int) -> int:
    """The record of one line."""
    cards: int = uncovered(table, True, COLUMNS) & layout[FOLLOWERS, waste]
    columns = cards * _ROWS >> LAID_OUT - COLUMNS & _BOTTOMS  # the sum of the rows
    return (columns * _SPREAD & _ONES | 1 << _LAST_BYTE) * byte


@inlined
def _merged(record: int, other: int) -> int:
    """The larger of each pair of bytes."""
    larger = (((record | 0x40 * _ONES) - other) >> 6 & _ONES) * 0x3F
    return record & larger | other & ~larger


@inlined
def _after_taking(waits: Ints, record: int, card: int) -> int:
    """The most stock that can be left once an uncovered card is taken, as a record's byte."""
    by_dealing: int = waits[record >> _LAST_BYTE, card]
    return max(record >> _BYTES[card] & 0xFF, by_dealing)


@kernel
def _spread(
    layout: Ints,
    waits: Ints,
    records: Ints,
    queue: Ints,
    counts: Ints,
    table: int,
    waste: int,
    stock: int,
    width: int,
    budget: int,
) -> tuple[int, int, bool]:
    """Returns a table with the fewest cards, the nodes spent, and whether every table was seen."""
    _fill_waits(layout, waits)
    queue[0, _TABLE], queue[0, _INDEX] = table, _index_of(table)
    records[queue[0, _INDEX]] = _record_of(layout, table, waste, stock + 1)
    start, end, nodes, is_complete = 0, 1, 0, True
    while start < end:
        if end - start > width:
            end, is_complete = _keep_best(records, queue, counts, start, end, width), False
        if nodes + end - start > budget:
            return queue[start, _TABLE], nodes, False
        nodes += end - start
        layer, start = range(start, end), end
        for entry in layer:
            table, index = queue[entry, _TABLE], queue[entry, _INDEX]
            record, cards = records[index], uncovered(table, True, COLUMNS)
            while cards:
                card = lowest_bit(cards)
                cards &= cards - 1
                # With no way to take the card, the byte is 0 and nothing below changes.
                # That is faster than a branch, which the processor could not predict.
                byte = _after_taking(waits, record, card)
                rest, child = table ^ 1 << card, index - _STRIDES[card]
                known = records[child]
                records[child] = _merged(known, _record_of(layout, rest, layout[RANK, card], byte))
                queue[end, _TABLE], queue[end, _INDEX] = rest, child
                end += (known == 0) & (byte != 0)
    return table, nodes, is_complete


@inlined
def _appeal(records: Ints, queue: Ints, entry: int) -> int:
    """Stock in hand, then cards that can be taken without dealing, and columns still in play."""
    record, table = records[queue[entry, _INDEX]], queue[entry, _TABLE]
    most = record >> _LAST_BYTE
    free = bit_count(((record | 0x40 * _ONES) - most * _ONES) >> 6 & _ONES)
    appeal: int = 4 * most + 2 * free + bit_count(table & _BOTTOMS)
    return appeal


@inlined
def _keep_best(records: Ints, queue: Ints, counts: Ints, start: int, end: int, width: int) -> int:
    """Cut a layer to `width` tables, and return its new end."""
    counts[:] = 0
    for entry in range(start, end):
        counts[_appeal(records, queue, entry)] += 1
    least = _APPEALS - 1
    while counts[least] < width:  # `width` becomes the room for tables with the least appeal
        width -= counts[least]
        least -= 1
    kept = start
    for entry in range(start, end):
        appeal = _appeal(records, queue, entry)
        if appeal > least or (appeal == least and width):
            width -= appeal == least
            queue[kept, _TABLE], queue[kept, _INDEX] = queue[entry, _TABLE], queue[entry, _INDEX]
            kept += 1
    return kept


@kernel
def _trace(
    layout: Ints,
    waits: Ints,
    records: Ints,
    first: int,
    waste: int,
    stock: int,
    table: int,
    line: Ints,
) -> int:
    """Write a line from the table `first` to `table`, and return its length.

    The cards are found last to first, and kept at the end of `line` until the deals are added.
    """
    place, following, needed = len(line), -1, 1
    while table != first:
        cards = (table << COLUMNS | _BOTTOMS) & ~table & first
        while True:
            card = lowest_bit(cards)
            cards &= cards - 1
            byte = left = _after_taking(waits, records[_index_of(table | 1 << card)], card)
            if following >= 0 and not layout[FOLLOWERS, layout[RANK, card]] >> following & 1:
                left = waits[byte, following]
            if left >= needed:
                break
        place -= 1
        table, line[place], following, needed = table | 1 << card, card, card, byte
    length = 0
    for card in line[place:]:
        while not layout[FOLLOWERS, waste] >> card & 1:
            stock -= 1
            line[length], waste = DEAL, turned(layout, stock)
            length += 1
        line[length], waste = card, layout[RANK, card]
        length += 1
    return length

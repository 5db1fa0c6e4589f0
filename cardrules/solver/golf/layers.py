"""Breadth-first search over the 6⁷ tables, one layer for each card taken.

A layer cut to its best tables makes a beam search. With no layer cut, the search is a proof.
"""

import numpy as np

from cardrules.solver.all_in_a_row.table import CARDS, FOLLOWERS, RANK, uncovered
from cardrules.solver.bits import bit_count, lowest_bit
from cardrules.solver.golf.bounds import unmatched_cards
from cardrules.solver.golf.records import (
    after_taking,
    fill_waits,
    free_columns,
    merged,
    most_stock,
    must_deal,
    record_of,
)
from cardrules.solver.golf.table import BOTTOMS, COLUMNS, DEAL, HEIGHT, LAID_OUT, STOCK, turned
from cardrules.solver.jit import Ints, inlined, kernel, zeros
from cardrules.solver.search import Search

TABLES = (HEIGHT + 1) ** COLUMNS

# The records of a new layer are merged in slots. Its tables all hold as many cards, so the cards
# taken from six columns tell them apart.
_SLOTS = (HEIGHT + 1) ** (COLUMNS - 1)
_SLOT_STEPS = (HEIGHT + 1) ** (np.arange(LAID_OUT) % COLUMNS) % _SLOTS  # by the card taken

# An entry of the queue is one word: from the low bits, a table, its slot and its appeal to a beam.
_SLOT, _APPEAL = LAID_OUT, LAID_OUT + _SLOTS.bit_length()
_TABLE_BITS, _SLOT_BITS = (1 << _SLOT) - 1, (1 << _APPEAL - _SLOT) - 1
_ENTRY_STEPS = (_SLOT_STEPS << _SLOT) - (1 << np.arange(LAID_OUT))  # by the card taken
_APPEALS = 256
_PLAIN_APPEAL = 180  # leaves room for the worst table below it, and for the best above


def search_layers(
    layout: Ints, table: int, waste: int, stock: int, search: Search, width: int
) -> tuple[list[int], bool]:
    """The best line found, and whether every line that meets the search's target was tried."""
    # Not zeroed: most of it is never used, and touching it would cost more than the search.
    queue, records = np.empty((2, min(TABLES, width * (LAID_OUT + COLUMNS)) + 1), np.int64)
    waits, slots, counts = zeros(STOCK + 2, LAID_OUT), zeros(_SLOTS), zeros(_APPEALS)
    _start(layout, waits, slots, queue, table, waste, stock)
    last, nodes, is_complete = _spread(
        layout, waits, slots, counts, queue, records, width, search.target, search.nodes_left
    )
    search.nodes += nodes
    line = zeros(CARDS)
    length = _trace(layout, waits, queue[:nodes], records, last, waste, stock, line)
    return line[:length].tolist(), is_complete


@kernel
def _start(
    layout: Ints, waits: Ints, slots: Ints, queue: Ints, table: int, waste: int, stock: int
) -> None:
    fill_waits(layout, waits)
    queue[0], slots[0] = table, record_of(layout, table, waste, stock + 1)


@kernel
def _spread(
    layout: Ints,
    waits: Ints,
    slots: Ints,
    counts: Ints,
    queue: Ints,
    records: Ints,
    width: int,
    target: int,
    budget: int,
) -> tuple[int, int, bool]:
    """Returns a table with the fewest cards, the entries expanded, and whether none was cut."""
    nodes, size, last, is_complete = 0, 1, 0, True
    while size:
        layer, its_records = queue[nodes : nodes + size], records[nodes:]
        last = layer[0] & _TABLE_BITS
        _empty_slots(slots, layer, its_records)
        size, least, room = _weigh(layout, layer, its_records, target), 0, 0
        if size > width:
            least, room = _cut_off(counts, layer, width)
            size, is_complete = width, False
        if nodes + size > budget:
            return last, nodes, False
        _keep(layer, its_records, least, room)
        nodes += size
        size = _expand(layout, waits, slots, layer[:size], its_records, queue[nodes:])
    return last, nodes, is_complete


@inlined
def _empty_slots(slots: Ints, layer: Ints, records: Ints) -> None:
    for index in range(len(layer)):
        slot = layer[index] >> _SLOT & _SLOT_BITS
        records[index], slots[slot] = slots[slot], 0


@inlined
def _weigh(layout: Ints, layer: Ints, records: Ints, target: int) -> int:
    """Give an appeal to the tables that may meet the target, and count them.

    A loop of its own with no branch, so that it compiles to vector instructions.
    """
    hopeful = 0
    for index in range(len(layer)):
        table, record = layer[index] & _TABLE_BITS, records[index]
        stock = most_stock(record)
        unmatched = unmatched_cards(layout, table, stock)
        has_hope = unmatched - 1 + must_deal(record) <= target
        # A beam likes stock in hand, a choice of cards and level columns.
        level = bit_count(table & BOTTOMS) - bit_count(table >> 3 * COLUMNS)
        appeal = _PLAIN_APPEAL + 2 * stock + free_columns(record) + level - 4 * unmatched
        layer[index] |= has_hope * appeal << _APPEAL
        hopeful += has_hope
    return hopeful


@inlined
def _cut_off(counts: Ints, layer: Ints, width: int) -> tuple[int, int]:
    """The least appeal among the best `width` tables, and how many of those have it."""
    counts[:] = 0
    for entry in layer:
        counts[entry >> _APPEAL] += 1
    least, room = _APPEALS - 1, width
    while counts[least] < room:
        room -= counts[least]
        least -= 1
    return least, room


@inlined
def _keep(layer: Ints, records: Ints, least: int, room: int) -> None:
    """Move to the front the tables with more appeal than `least`, and `room` with just that."""
    kept = 0
    for index in range(len(layer)):
        appeal = layer[index] >> _APPEAL
        layer[kept], records[kept] = layer[index], records[index]
        room -= appeal == least
        kept += (appeal > least) | (appeal == least) & (room >= 0)


@inlined
def _expand(
    layout: Ints, waits: Ints, slots: Ints, layer: Ints, records: Ints, children: Ints
) -> int:
    """Write the next layer, with its records in the slots, and return its size."""
    size = 0
    for index in range(len(layer)):
        entry, record = layer[index] & (1 << _APPEAL) - 1, records[index]
        cards = uncovered(entry & _TABLE_BITS, True, COLUMNS)
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            # With no way to take the card, the byte is 0 and nothing below changes. That is
            # faster than a branch, which the processor could not predict.
            byte = after_taking(waits, record, card)
            child = children[size] = entry + _ENTRY_STEPS[card]
            slot = child >> _SLOT & _SLOT_BITS
            known = slots[slot]
            reached = record_of(layout, child & _TABLE_BITS, layout[RANK, card], byte)
            slots[slot] = merged(known, reached)
            size += (known == 0) & (byte != 0)
    return size


@kernel
def _trace(
    layout: Ints,
    waits: Ints,
    queue: Ints,
    records: Ints,
    table: int,
    waste: int,
    stock: int,
    line: Ints,
) -> int:
    """Write a line from the queue's first table to `table`, and return its length.

    The cards are found last to first, and kept at the end of `line` until the deals are added.
    """
    place, following, needed = len(line), -1, 1
    for index in range(len(queue) - 1, -1, -1):
        taken = queue[index] & _TABLE_BITS ^ table
        if bit_count(taken) != 1 or taken & table:
            continue
        card = lowest_bit(taken)
        byte = left = after_taking(waits, records[index], card)
        if following >= 0 and not layout[FOLLOWERS, layout[RANK, card]] >> following & 1:
            left = waits[byte, following]
        if left >= needed:
            place -= 1
            table, line[place], following, needed = table | taken, card, card, byte
    length = 0
    for card in line[place:]:
        while not layout[FOLLOWERS, waste] >> card & 1:
            stock -= 1
            line[length], waste = DEAL, turned(layout, stock)
            length += 1
        line[length], waste = card, layout[RANK, card]
        length += 1
    return length

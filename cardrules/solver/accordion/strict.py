"""Strict Accordion, exactly, by dynamic programming over runs of cards.

With no jump of three, cards never pass each other. So a final stack is a run of the row, topped by
the run's last card, and runs fold without regard to what lies on either side.
"""

from cardrules.solver.accordion.row import card_at, load, move_names, score_of
from cardrules.solver.bits import lowest_bit
from cardrules.solver.jit import Ints, inlined, kernel, zeros
from cardrules.solver.search import Search


def fold_runs(row: Ints, search: Search) -> None:
    stacks = score_of(row)
    reach = max(0, min(stacks, search.nodes_left))  # a node is one card's turn to end a run
    line = zeros(stacks)
    length = _fold(row, reach, zeros(3, stacks + 1), line)
    search.nodes += reach
    search.found(stacks - length, move_names(line[:length]))
    if reach == stacks:
        search.proved(stacks - length)


@inlined
def _match(card: int, other: int) -> bool:
    return card >> 4 == other >> 4 or card & 15 == other & 15


@kernel
def _fold(words: Ints, reach: int, tables: Ints, line: Ints) -> int:
    """Write the longest line among the first `reach` cards, and return its length."""
    cards = tables[0]
    starts = tables[1]  # by last card: the places from which a run folds into one stack
    fewest = tables[2]  # by count: the fewest stacks that the first so many cards fold into
    for last in range(reach):
        cards[last] = card_at(load(words), last)
        starts[last], fewest[last + 1] = 1 << last, fewest[last] + 1
        for first in range(last, -1, -1):
            if starts[last] >> first & 1:
                fewest[last + 1] = min(fewest[last + 1], fewest[first] + 1)
                if first and _match(cards[last], cards[first - 1]):
                    starts[last] |= starts[first - 1]

    length, count = 0, reach
    while count:
        first = 0
        while not (starts[count - 1] >> first & 1 and fewest[first] + 1 == fewest[count]):
            first += 1
        length += _fold_run(cards, starts, first, count - 1, line[length:])
        count = first
    return length


@inlined
def _fold_run(cards: Ints, starts: Ints, first: int, last: int, line: Ints) -> int:
    """Write the moves that fold a run into one stack, and return how many there are.

    Its last move joins two shorter runs, and so on back. They are written from the last.
    """
    tops = 1 << last  # of the runs that the row is split into so far
    for ply in range(last - first - 1, -1, -1):
        start = first
        while tops >> start & 1:  # a single card has nothing to undo
            start += 1
        top, under = start + lowest_bit(tops >> start), start
        while not (
            starts[under] >> start & 1
            and starts[top] >> under + 1 & 1
            and _match(cards[top], cards[under])
        ):
            under += 1
        line[ply] = 64 * cards[top] + cards[under]
        tops |= 1 << under
    return last - first

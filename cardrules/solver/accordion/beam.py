"""Beam search: finds good lines where depth-first search wanders, but proves nothing.

Between them, the four cards of one rank match every card. So the beam keeps those of a *sweeper*
rank uncovered near the right end, to sweep up the row at the finish, and keeps many moves open.
"""

from cardrules.cards import FULL_DECK, RANKS
from cardrules.solver.accordion.bounds import families
from cardrules.solver.accordion.row import (
    MAX_MOVES,
    ROW_WORDS,
    Row,
    fingerprint,
    load,
    move_code,
    move_names,
    moved,
    movers,
    score_of,
    store,
)
from cardrules.solver.bits import bit_count, lowest_bit
from cardrules.solver.jit import Ints, inlined, kernel, zeros
from cardrules.solver.search import Search
from cardrules.solver.visited import first_visit

MAX_WIDTH = 8192

_ENDGAME = 8  # stacks; from here on the sweepers may be covered
_MOVE_WORTH = 2
_SWEEPER_WORTH = 64  # less one for each place between it and the right end
_PROMISES = _MOVE_WORTH * MAX_MOVES + 4 * _SWEEPER_WORTH + 1


class Beam:
    """The working memory for sweeps of one width."""

    def __init__(self, row: Ints, width: int) -> None:
        self._row = row
        self._rows = zeros(2, width, ROW_WORDS)  # this depth and the next, swapping roles
        self._history = zeros(len(FULL_DECK), width)  # by depth and row: its parent and its move
        self._candidates = zeros(width * MAX_MOVES + 1)
        self._buckets = zeros(_PROMISES)
        self._seen = zeros(4 * width)
        self._line = zeros(len(FULL_DECK))

    def run(self, search: Search, sweeper: int) -> None:
        self._rows[0, 0] = self._row
        nodes, length = _sweep(
            self._rows,
            self._history,
            self._candidates,
            self._buckets,
            self._seen,
            sweeper,
            search.target,
            search.nodes_left,
            self._line,
        )
        search.nodes += nodes
        score = score_of(self._row) - length
        if score < search.high:
            search.found(score, move_names(self._line[:length]))


def sweepers(row: Ints) -> list[int]:
    """Every rank, the best sweeper first."""
    worth = zeros(len(RANKS))
    _weigh_ranks(row, worth)
    return sorted(range(len(RANKS)), key=worth.tolist().__getitem__, reverse=True)


@inlined
def _sweeper_worth(row: Row, rank: int) -> int:
    places = row.dealt & ~(
        (row.rank0 ^ -(rank & 1))
        | (row.rank1 ^ -(rank >> 1 & 1))
        | (row.rank2 ^ -(rank >> 2 & 1))
        | (row.rank3 ^ -(rank >> 3 & 1))
    )
    worth = bit_count(places) * (_SWEEPER_WORTH - bit_count(row.dealt))
    while places:
        worth += lowest_bit(places)
        places &= places - 1
    return worth


@kernel
def _weigh_ranks(words: Ints, worth: Ints) -> None:
    for rank in range(len(worth)):
        worth[rank] = _sweeper_worth(load(words), rank)


@inlined
def _promise(row: Row, sweeper: int) -> int:
    promise = _MOVE_WORTH * (bit_count(movers(row, 1)) + bit_count(movers(row, 3)))
    return promise + _sweeper_worth(row, sweeper) if row.dealt >> _ENDGAME else promise


@inlined
def _sort_moves(parents: Ints, sweeper: int, candidates: Ints, buckets: Ints) -> tuple[int, int]:
    """Put every move in the bucket of its promise, and return the best and worst buckets used.

    A bucket is a linked list. A candidate packs the next link, the parent, the jump and the place.
    """
    last, best, worst = 0, 0, _PROMISES
    for parent in range(len(parents) - 1, -1, -1):  # so that the best parent heads each list
        row = load(parents[parent])
        for jump in (1, 3):
            places = movers(row, jump)
            while places:
                place = lowest_bit(places)
                places &= places - 1
                promise = _promise(moved(row, place, jump), sweeper)
                last += 1
                candidates[last] = buckets[promise] << 32 | parent << 8 | jump << 6 | place
                buckets[promise] = last
                best, worst = max(best, promise), min(worst, promise)
    return best, worst


@kernel
def _sweep(
    rows: Ints,
    history: Ints,
    candidates: Ints,
    buckets: Ints,
    seen: Ints,
    sweeper: int,
    target: int,
    budget: int,
    line: Ints,
) -> tuple[int, int]:
    """Returns the nodes spent and the length of the longest line found."""
    width, count, depth, nodes = rows.shape[1], 1, 0, 0
    while nodes + count <= budget:
        parents, children = rows[depth & 1], rows[~depth & 1]
        nodes += count
        best, worst = _sort_moves(parents[:count], sweeper, candidates, buckets)

        # Keep the best distinct rows, emptying the buckets on the way.
        count = 0
        for slot in range(len(seen)):
            seen[slot] = 0
        for promise in range(best, worst - 1, -1):
            link, buckets[promise] = buckets[promise], 0
            while link and count < width:
                candidate = candidates[link]
                link, parent = candidate >> 32, candidate >> 8 & 0xFFFFFF
                row, place, jump = load(parents[parent]), candidate & 63, candidate >> 6 & 3
                child = moved(row, place, jump)
                if first_visit(seen, fingerprint(child)) and families(child.cards) <= target:
                    store(children[count], child)
                    history[depth, count] = parent << 12 | move_code(row, place, jump)
                    count += 1
        if not count:
            break
        depth += 1

    survivor = 0
    for ply in range(depth - 1, -1, -1):
        survivor, line[ply] = history[ply, survivor] >> 12, history[ply, survivor] & 0xFFF
    return nodes, depth

"""Depth-first search of every line: the proof that a score cannot be beaten."""

from cardrules.solver.accordion.bounds import families
from cardrules.solver.accordion.row import (
    DEAL,
    MAX_MOVES,
    ROW_WORDS,
    Row,
    dealt_one,
    fingerprint,
    has_stock,
    load,
    move_code,
    move_names,
    moved,
    movers,
    store,
)
from cardrules.solver.bits import bit_count, lowest_bit
from cardrules.solver.jit import Ints, inlined, kernel, zeros
from cardrules.solver.search import Search
from cardrules.solver.visited import Visited, first_visit

# A frame of the stack is a row, its untried moves of either jump, and the move being tried.
_NEAR, _FAR, _MOVE = range(ROW_WORDS, ROW_WORDS + 3)


class Exhaustive:
    """Can be paused and resumed. It deals only when no stack can move."""

    def __init__(self, row: Ints) -> None:
        self._frames = zeros(MAX_MOVES + 1, _MOVE + 1)
        self._frames[0, :ROW_WORDS] = row
        self._line = zeros(MAX_MOVES)
        self._visited = Visited()
        self._depth = 0
        _open_root(self._frames)

    def run(self, search: Search, nodes: int) -> None:
        nodes = min(nodes, search.nodes_left)
        slots = self._visited.with_room_for(nodes)
        self._depth, spent, score, length = _explore(
            self._frames, self._depth, slots, search.low, search.target, nodes, self._line
        )
        self._visited.count += spent
        search.nodes += spent
        if length:
            search.found(score, move_names(self._line[:length]))
        if self._depth < 0:
            search.proved(search.target + 1)


@inlined
def _open(frame: Ints, row: Row, landing: int) -> None:
    """Fill the frame for a row in which the last stack to move came down on `landing`.

    Stacks to the left of it need not move next. Such a move and the last one do not affect each
    other, and moves are tried from left to right, so the other order has been searched already.
    """
    store(frame, row)
    near, far = movers(row, 1), movers(row, 3)
    frame[_NEAR], frame[_FAR] = near & -1 << landing, far & -1 << landing
    if not near | far and has_stock(row):
        frame[_NEAR] = 1  # the first stack never moves, so its bit can stand for a deal


@kernel
def _open_root(frames: Ints) -> None:
    _open(frames[0], load(frames[0]), 0)


@kernel
def _explore(
    frames: Ints, depth: int, slots: Ints, low: int, target: int, budget: int, line: Ints
) -> tuple[int, int, int, int]:
    """Returns the depth (-1 once finished), the nodes spent, and the best score and its length."""
    nodes = length = 0
    while depth >= 0 and nodes < budget and target >= low:
        frame = frames[depth]
        untried = frame[_NEAR] | frame[_FAR]
        if not untried:
            depth -= 1
            continue
        row, place = load(frame), lowest_bit(untried)
        is_far = frame[_FAR] >> place & 1
        frame[_NEAR + is_far] ^= 1 << place
        if place == 0:
            child, frame[_MOVE], jump = dealt_one(row), DEAL, 0
        else:
            jump = 1 + 2 * is_far
            child, frame[_MOVE] = moved(row, place, jump), move_code(row, place, jump)
            if families(child.cards) > target or not first_visit(slots, fingerprint(child)):
                continue
        nodes += 1
        depth += 1
        _open(frames[depth], child, place - jump)
        if bit_count(child.cards) <= target:
            target, length = bit_count(child.cards) - 1, depth
            for ply in range(depth):
                line[ply] = frames[ply, _MOVE]
    return depth, nodes, target + 1, length

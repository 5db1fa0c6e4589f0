"""Which rows of a board follow which, as far as this process has read. Neighbours' pages overlap.

A change makes a new board, so nothing here is stale.
"""

from collections.abc import Sequence
from functools import lru_cache

from leaderboards.boards.base import BaseBoard, Key, Row

MOST_ROWS = 50_000  # of all boards together: about 35 MB

_Links = dict[Key, Row | None]  # None at the end of the board
_rows_kept = 0


@lru_cache(maxsize=16)
def _links_of(board: BaseBoard) -> tuple[_Links, _Links]:
    """Upwards and downwards."""
    return {}, {}


def either_side(board: BaseBoard, key: Key, limit: int) -> tuple[list[Row], list[Row]]:
    """As `board.either_side`, which it asks only for rows that it has not seen."""
    global _rows_kept
    up, down = _links_of(board)
    before, after = _follow(up, key, limit), _follow(down, key, limit)
    if before is None or after is None:
        before, after = board.either_side(key, limit)
        known = len(down)
        _link(up, down, key, before, is_last=len(before) < limit)
        _link(down, up, key, after, is_last=len(after) < limit)
        _rows_kept += len(down) - known
        if _rows_kept > MOST_ROWS:
            _rows_kept = 0
            _links_of.cache_clear()
    return before, after


def _follow(links: _Links, key: Key, limit: int) -> list[Row] | None:
    rows: list[Row] = []
    try:
        while len(rows) < limit and (row := links[key]):
            rows.append(row)
            key = row.key
    except KeyError:
        return None
    return rows


def _link(onwards: _Links, back: _Links, key: Key, rows: Sequence[Row], *, is_last: bool) -> None:
    keys = [key, *(row.key for row in rows)]
    onwards.update(zip(keys, [*rows, None] if is_last else rows, strict=False))
    back.update(zip(keys[2:], rows, strict=False))

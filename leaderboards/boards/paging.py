"""Keyset pages with shared ranks, for any board."""

import base64
import struct
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, Self

from leaderboards.boards import neighbours
from leaderboards.boards.base import BaseBoard, InMemoryBoard, Key, Row
from leaderboards.ranking.ranks import with_ranks

_CURSOR = struct.Struct("!iqq?")
_LARGEST_KEY = 1 << 57  # as microseconds, still a date that Python and the databases can hold


class Cursor(NamedTuple):
    key: Key
    backwards: bool = False

    def __str__(self) -> str:
        return base64.urlsafe_b64encode(_CURSOR.pack(*self.key, self.backwards)).decode()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises `ValueError`."""
        packed = base64.urlsafe_b64decode(text)
        if len(packed) != _CURSOR.size:
            raise ValueError(text)
        value, moment, row_id, backwards = _CURSOR.unpack(packed)
        if not 0 <= moment < _LARGEST_KEY or abs(row_id) >= _LARGEST_KEY:
            raise ValueError(text)
        return cls((value, moment, row_id), backwards)


class Page(NamedTuple):
    rows: list[dict[str, Any]]
    previous: Cursor | None
    next: Cursor | None


@lru_cache(maxsize=256)
def top_page(board: BaseBoard, limit: int) -> Page:
    """What nearly everyone asks for. A change makes a new board, so this is never stale."""
    return page_at(board, None, limit)


def page_at(board: BaseBoard, cursor: Cursor | None, limit: int) -> Page:
    key, backwards = cursor or (None, False)
    found = board.rows(key, backwards, limit + 1)
    rows, more = found[:limit], len(found) > limit
    if backwards:
        return _page(board, rows[::-1], more_before=more, more_after=True)
    return _page(board, rows, more_before=cursor is not None, more_after=more)


def page_around(board: BaseBoard, mine: Row, limit: int) -> Page:
    """Centred on a row, sliding at either end of the board."""
    others = limit - 1
    # Each side reads one row more than it shows, to learn whether the board goes on.
    read = others - others // 2 + 1
    if isinstance(board, InMemoryBoard):  # made for this request
        before, after = board.either_side(mine.key, read)
    else:
        before, after = neighbours.either_side(board, mine.key, read)
    room_after = others - min(len(before), others // 2)
    if len(after) == read <= room_after:
        after = board.rows(mine.key, False, room_after + 1)
    elif len(before) == read <= others - len(after):
        before = board.rows(mine.key, True, others - len(after) + 1)
    shown_after = min(len(after), room_after)
    shown_before = min(len(before), others - shown_after)
    rows = [*reversed(before[:shown_before]), mine, *after[:shown_after]]
    return _page(board, rows, len(before) > shown_before, len(after) > shown_after)


def with_rank(board: BaseBoard, row: Row, page: Page) -> dict[str, Any]:
    """One row as it is shown. Its rank comes from the page, if it is there."""
    shown = (each for each in page.rows if each["player"]["id"] == row.player_id)
    return next(shown, None) or next(_ranked(board, [row]))


def every_row(board: BaseBoard, chunk: int = 2000) -> Iterator[dict[str, Any]]:
    """A chunk at a time, since a database cursor would not survive a connection pooler."""

    def rows() -> Iterator[Row]:
        key = None
        while found := board.rows(key, False, chunk):
            yield from found
            key = found[-1].key

    return _ranked(board, rows())


def _ranked(board: BaseBoard, rows: Iterable[Row]) -> Iterator[dict[str, Any]]:
    ranks = with_ranks(rows, lambda row: row.key[: board.ranked_by], board.place)
    return ({"rank": rank, **row.shown} for rank, row in ranks)


def _page(board: BaseBoard, rows: list[Row], more_before: bool, more_after: bool) -> Page:
    return Page(
        list(_ranked(board, rows)),
        Cursor(rows[0].key, backwards=True) if rows and more_before else None,
        Cursor(rows[-1].key) if rows and more_after else None,
    )

"""Keyset pages with shared ranks, for any board."""

import base64
import struct
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple, Self

from leaderboards.boards.base import BaseBoard, Entry, Key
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
    return first_page(board, limit)


def first_page(board: BaseBoard, limit: int) -> Page:
    found = board.entries(None, False, limit + 1)
    return _page(board, found[:limit], more_before=False, more_after=len(found) > limit)


def page_at(board: BaseBoard, cursor: Cursor, limit: int) -> Page:
    found = board.entries(cursor.key, cursor.backwards, limit + 1)
    entries, more = found[:limit], len(found) > limit
    if cursor.backwards:
        return _page(board, entries[::-1], more_before=more, more_after=True)
    return _page(board, entries, more_before=True, more_after=more)


def page_around(board: BaseBoard, mine: Entry, limit: int) -> Page:
    """Centred on an entry, sliding at either end of the board."""
    others = limit - 1
    # Each side reads one entry more than it shows, to learn whether the board goes on.
    read = others - others // 2 + 1
    before, after = board.either_side(mine.key, read)
    room_after = others - min(len(before), others // 2)
    if len(after) == read <= room_after:
        after = board.entries(mine.key, False, room_after + 1)
    elif len(before) == read <= others - len(after):
        before = board.entries(mine.key, True, others - len(after) + 1)
    shown_after = min(len(after), room_after)
    shown_before = min(len(before), others - shown_after)
    entries = [*reversed(before[:shown_before]), mine, *after[:shown_after]]
    return _page(board, entries, len(before) > shown_before, len(after) > shown_after)


def row_of(board: BaseBoard, entry: Entry, page: Page) -> dict[str, Any]:
    """One entry with its rank, taken from the page if it is there."""
    shown = (row for row in page.rows if row["player"]["id"] == entry.player_id)
    return next(shown, None) or next(ranked(board, [entry]))


def every_row(board: BaseBoard, chunk: int = 2000) -> Iterator[dict[str, Any]]:
    def chunks() -> Iterator[list[Entry]]:
        key = None
        while entries := board.entries(key, False, chunk):
            yield entries
            key = entries[-1].key

    return ranked(board, chain.from_iterable(chunks()))


def ranked(board: BaseBoard, entries: Iterable[Entry]) -> Iterator[dict[str, Any]]:
    rows = with_ranks(entries, lambda each: board.rank_key(each.key), lambda key: board.place(*key))
    return ({"rank": rank, **entry.row} for rank, entry in rows)


def _page(board: BaseBoard, entries: list[Entry], more_before: bool, more_after: bool) -> Page:
    return Page(
        list(ranked(board, entries)),
        Cursor(entries[0].key, backwards=True) if entries and more_before else None,
        Cursor(entries[-1].key) if entries and more_after else None,
    )

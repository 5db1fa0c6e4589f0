"""Keyset pages with shared ranks, for any ladder."""

import base64
import struct
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple, Self

from leaderboards.boards.base import BaseBoard, Entry, Key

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
def top_page(ladder: BaseBoard, limit: int) -> Page:
    """What nearly everyone asks for. A change makes a new ladder, so this is never stale."""
    found = ladder.entries(None, False, limit + 1)
    return _page(ladder, found[:limit], more_before=False, more_after=len(found) > limit)


def page_at(ladder: BaseBoard, cursor: Cursor, limit: int) -> Page:
    found = ladder.entries(cursor.key, cursor.backwards, limit + 1)
    entries, more = found[:limit], len(found) > limit
    if cursor.backwards:
        return _page(ladder, entries[::-1], more_before=more, more_after=True)
    return _page(ladder, entries, more_before=True, more_after=more)


def page_around(ladder: BaseBoard, mine: Entry, limit: int) -> Page:
    """Centred on an entry, sliding at either end of the board."""
    before, after = ladder.entries(mine.key, True, limit), ladder.entries(mine.key, False, limit)
    others = limit - 1
    shown_after = min(len(after), others - min(len(before), others // 2))
    shown_before = min(len(before), others - shown_after)
    entries = [*reversed(before[:shown_before]), mine, *after[:shown_after]]
    return _page(ladder, entries, len(before) > shown_before, len(after) > shown_after)


def row_of(ladder: BaseBoard, entry: Entry, page: Page) -> dict[str, Any]:
    """One entry with its rank, taken from the page if it is there."""
    shown = (row for row in page.rows if row["player"]["id"] == entry.player_id)
    return next(shown, None) or next(ranked(ladder, [entry]))


def every_row(ladder: BaseBoard, chunk: int = 2000) -> Iterator[dict[str, Any]]:
    def chunks() -> Iterator[list[Entry]]:
        key = None
        while entries := ladder.entries(key, False, chunk):
            yield entries
            key = entries[-1].key

    return ranked(ladder, chain.from_iterable(chunks()))


def ranked(ladder: BaseBoard, entries: Iterable[Entry]) -> Iterator[dict[str, Any]]:
    """Rank a run of neighbours. Only the first needs a look-up: it may stand amid a tie."""
    value, rank, next_rank, in_first_tie = None, 0, 0, True
    for entry in entries:
        if value is None:
            ahead, level = ladder.place(entry.key[0])
            rank, next_rank = ahead + 1, ahead + level + 1
        elif entry.key[0] != value:
            rank, in_first_tie = next_rank, False
        value = entry.key[0]
        next_rank += not in_first_tie
        yield {"rank": rank, **entry.row}


def _page(ladder: BaseBoard, entries: list[Entry], more_before: bool, more_after: bool) -> Page:
    return Page(
        list(ranked(ladder, entries)),
        Cursor(entries[0].key, backwards=True) if entries and more_before else None,
        Cursor(entries[-1].key) if entries and more_after else None,
    )

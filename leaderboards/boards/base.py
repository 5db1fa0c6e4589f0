from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from leaderboards.ranking.ranks import count_around

# Ascending from the leader. The first numbers decide rank, and the others order ties.
Key: TypeAlias = tuple[int, int, int]


class Entry(NamedTuple):
    key: Key
    player_id: int
    row: dict[str, Any]  # as the API shows it, but for its rank


class BaseBoard(ABC):
    """One state of a board. Equal boards give equal answers, so their pages can be cached."""

    count: int

    def rank_key(self, key: Key) -> tuple[int, ...]:
        """The part of a key that decides rank. `place` takes these numbers."""
        return key[:1]

    @abstractmethod
    def entries(self, beyond: Key | None, backwards: bool, limit: int) -> list[Entry]:
        """Those after a key, or those before it with the nearest first."""

    def either_side(self, key: Key, limit: int) -> tuple[list[Entry], list[Entry]]:
        """The entries before a key and those after it, the nearest first."""
        return self.entries(key, True, limit), self.entries(key, False, limit)

    @abstractmethod
    def place(self, value: int) -> tuple[int, int]:
        """How many entries are ahead of a value, and how many are level with it."""


class HistogramBoard(BaseBoard):
    """One with few enough distinct values to hold a count of each."""

    histogram: Mapping[int, int]

    def place(self, value: int) -> tuple[int, int]:
        return count_around(self.histogram, value)


class InMemoryBoard(HistogramBoard):
    """A group's part of a board, ranked in memory."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = sorted(entries, key=attrgetter("key"))
        self._keys = [entry.key for entry in self._entries]
        self.count = len(self._keys)
        self.histogram = Counter(key[0] for key in self._keys)

    def entries(self, beyond: Key | None, backwards: bool, limit: int) -> list[Entry]:
        if beyond and backwards:
            return self._entries[: bisect_left(self._keys, beyond)][::-1][:limit]
        return self._entries[bisect_right(self._keys, beyond) if beyond else 0 :][:limit]

"""What boards have in common. A new one subclasses `KeysetBoard`, and `paging` does the rest."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple, TypeAlias

from django.db import connection

from common.db.keysets import Keyset
from leaderboards.ranking.ranks import count_around
from players.models import Player

# A row's place in the order, ascending from the leader.
Key: TypeAlias = tuple[int, int, int]


class Row(NamedTuple):
    key: Key
    player_id: int
    shown: dict[str, Any]  # as the API shows it, but for its rank


class BaseBoard(ABC):
    """One state of a board. Equal boards give equal answers, so their pages can be cached."""

    ranked_by: ClassVar[int] = 1  # how many numbers of a key decide rank; the others order ties
    count: int

    @abstractmethod
    def rows(self, beyond: Key | None, backwards: bool, limit: int) -> list[Row]:
        """Those after a key, or those before it with the nearest first."""

    def either_side(self, key: Key, limit: int) -> tuple[list[Row], list[Row]]:
        """The rows before a key and those after it, the nearest first."""
        return self.rows(key, True, limit), self.rows(key, False, limit)

    @abstractmethod
    def place(self, key: Sequence[int]) -> tuple[int, int]:
        """How many rows rank ahead of a key, and how many are level with it."""


class KeysetBoard(BaseBoard):
    """One that is read from an index, so that a page costs the same at any depth."""

    keyset: ClassVar[Keyset]

    @property
    @abstractmethod
    def scope(self) -> tuple[Any, ...]:
        """This board's values of the keyset's `scope`."""

    @abstractmethod
    def row_from(self, *columns: Any) -> Row:
        """From the columns that the keyset selects."""

    def position_of(self, key: Key) -> tuple[Any, ...]:
        """A key as values of the keyset's `order`. A descending one has (-figure, 0, -id)."""
        return (-key[0], -key[2]) if self.keyset.descending else key

    def rows(self, beyond: Key | None, backwards: bool, limit: int) -> list[Row]:
        if not self.count:
            return []
        position = self.position_of(beyond) if beyond else ()
        return self.rows_from(self.keyset.page(self.scope, position, backwards, limit))

    def either_side(self, key: Key, limit: int) -> tuple[list[Row], list[Row]]:
        found = self.rows_from(self.keyset.around(self.scope, self.position_of(key), limit))
        found.sort(key=attrgetter("key"))
        middle = bisect_left(found, key, key=attrgetter("key"))
        return found[:middle][::-1], found[middle:]

    def where(self, condition: str, **parameters: Any) -> list[Row]:
        found = self.keyset.where(self.scope, condition, **parameters) if self.count else []
        return self.rows_from(found)

    def row_of(self, player: Player | None) -> Row | None:
        found = self.where("player_id = %(player)s", player=player.pk) if player else []
        return next(iter(found), None)

    def rows_from(self, found: Iterable[Sequence[Any]]) -> list[Row]:
        return [self.row_from(*columns) for columns in found]


class InMemoryBoard(BaseBoard):
    """A small one, such as a group's part of another."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._rows = sorted(rows, key=attrgetter("key"))
        self._keys = [row.key for row in self._rows]
        self.count = len(self._keys)
        self.histogram = Counter(key[0] for key in self._keys)

    def rows(self, beyond: Key | None, backwards: bool, limit: int) -> list[Row]:
        if beyond and backwards:
            return self._rows[: bisect_left(self._keys, beyond)][::-1][:limit]
        return self._rows[bisect_right(self._keys, beyond) if beyond else 0 :][:limit]

    def place(self, key: Sequence[int]) -> tuple[int, int]:
        return count_around(self.histogram, key[0])


def in_group() -> str:
    """A condition on `s`. Given IN, Postgres would scan a middling board to find the members."""
    members = "SELECT player_id FROM players_membership WHERE group_id = %(group)s"
    among = f"= ANY(ARRAY({members}))" if connection.vendor == "postgresql" else f"IN ({members})"
    return f"s.player_id {among}"

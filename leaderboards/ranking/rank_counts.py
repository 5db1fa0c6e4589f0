"""How many players have more points than some number, without counting their rows.

Totals have no upper bound, so one histogram would grow as long as the board. Players are counted at
several scales instead: by exact points, by 64s, by 4,096s and so on. A rank adds up a few slots of
each.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db import connection
from django.db.models import Model

from common.db.sql import add_to_counts, run_sql
from leaderboards.models import PointsCount, Tally

_BITS = 6


class RankCounts:
    """Kept in a model with `slot`, `players`, and the column `board` that says whose they are."""

    def __init__(self, model: type[Model], board: str, levels: int, points_below: int) -> None:
        self._model, self._board = model, board
        self._levels, self._level_size = levels, points_below
        self._sum_ranges = "SELECT " + ", ".join(
            f"""(SELECT COALESCE(SUM(players), 0) FROM {model._meta.db_table}
                 WHERE {board} = %(board)s AND slot BETWEEN %(first{n})s AND %(last{n})s)"""
            for n in range(1 + levels)
        )

    def slots_holding(self, points: int) -> list[int]:
        """One slot of each level. The first holds exactly these points."""
        return [n * self._level_size + (points >> n * _BITS) for n in range(self._levels)]

    def slots_above(self, points: int) -> list[tuple[int, int]]:
        """Ranges of slots, ends included, that count each player with more points exactly once."""
        *fine, coarsest = self.slots_holding(points)
        to_end_of_parent = [(slot + 1, slot | (1 << _BITS) - 1) for slot in fine]
        return [*to_end_of_parent, (coarsest + 1, self._levels * self._level_size)]

    def place(self, board: int | None, points: int) -> tuple[int, int]:
        """How many have more points, and how many have these."""
        ends = {}
        for n, slots in enumerate([(points, points), *self.slots_above(points)]):
            ends[f"first{n}"], ends[f"last{n}"] = slots
        [(level, *ahead)] = run_sql(self._sum_ranges, board=board, **ends)
        return sum(ahead), level

    def ahead_on_each(self, points: Mapping[int, int]) -> Counter[int]:
        """How many have more than some points, on each of several boards, in one statement."""
        ranges = ", ".join(
            f"({board:d}, {first:d}, {last:d})"
            for board, each in points.items()
            for first, last in self.slots_above(each)
        )
        if not ranges:
            return Counter()
        with connection.cursor() as cursor:
            cursor.execute(f"""
                WITH ranges (board, low, high) AS (VALUES {ranges})
                SELECT board, SUM((SELECT SUM(players) FROM {self._model._meta.db_table}
                                   WHERE {self._board} = board AND slot BETWEEN low AND high))
                FROM ranges GROUP BY board
            """)
            return Counter({board: int(ahead or 0) for board, ahead in cursor.fetchall()})

    def add(self, changes: Mapping[tuple[int, int], int]) -> None:
        """Add players, by board and points. The caller holds the lock of those boards."""
        slots: defaultdict[tuple[int, int], int] = defaultdict(int)
        for (board, points), players in changes.items():
            for slot in self.slots_holding(points):
                slots[board, slot] += players
        rows = [(players, *key) for key, players in slots.items()]
        add_to_counts(self._model, "players", (self._board, "slot"), rows)

    def move(self, board: int, moves: Iterable[tuple[int | None, int | None]]) -> int:
        """Each is a player's points before and after, or None off the board. Gives its growth."""
        changes: Counter[tuple[int, int]] = Counter()
        for before, after in moves:
            for points, sign in ((before, -1), (after, +1)):
                if points is not None:
                    changes[board, points] += sign
        self.add(changes)
        return changes.total()

    def check(self, tally: Tally, points: Collection[int], repair: bool = False) -> int:
        """How many of a board's slots, and its number of players, disagree with these points."""
        counted = Counter(slot for each in points for slot in self.slots_holding(each))
        kept = Counter(dict(self._rows(tally.pk).values_list("slot", "players")))
        wrong = sum(kept[slot] != counted[slot] for slot in kept.keys() | counted.keys())
        wrong += tally.players != len(points)
        if wrong and repair:
            self.replace(tally.pk, points)
            tally.players = len(points)
            tally.save(update_fields=["players"])
        return wrong

    def replace(self, board: int, points: Iterable[int]) -> None:
        self._rows(board).delete()
        self.add(Counter((board, each) for each in points))

    def _rows(self, board: int | None) -> Any:
        return self._model._default_manager.filter(**{self._board: board})


STANDINGS = RankCounts(PointsCount, "table_id", levels=3, points_below=1 << 32)

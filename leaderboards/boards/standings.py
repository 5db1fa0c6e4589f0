"""A period's standings: by points, with the newest player first among equals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from common.db.keysets import Keyset
from common.db.sql import run_sql
from common.deleted import player_or_deleted
from leaderboards.boards.base import InMemoryBoard, KeysetBoard, Row, in_group
from leaderboards.ranking.periods import TableKey
from leaderboards.ranking.rank_counts import STANDINGS
from players.models import Group, Player

_TABLE_AND_MINE = """
    SELECT t.id, t.revision, t.players, s.points, s.games
    FROM leaderboards_table t
    LEFT JOIN leaderboards_standing s
        ON s.table_id = t.id AND s.player_id = %(player)s AND NOT s.is_kept
    WHERE t.period = %(period)s AND t.scope = %(scope)s AND t.division = %(division)s
"""


@dataclass(unsafe_hash=True)
class StandingsBoard(KeysetBoard):
    table_id: int | None = None  # nobody has played in this period
    revision: int = 0
    count: int = 0

    keyset = Keyset(
        """SELECT s.points, s.games, s.player_id, p.name FROM leaderboards_standing s
           LEFT JOIN players_player p ON p.id = s.player_id AND NOT s.is_kept""",
        scope=("s.table_id",),
        order=("s.points", "s.player_id"),
        descending=True,
    )

    @property
    def scope(self) -> tuple[int | None]:
        return (self.table_id,)

    def row_from(self, *columns: Any) -> Row:
        points, games, player_id, name = columns
        player = player_or_deleted(player_id if name else None, name)
        shown = {"points": points, "games": games, "player": player}
        return Row((-points, 0, -player_id), player_id, shown)

    def place(self, key: Sequence[int]) -> tuple[int, int]:
        return STANDINGS.place(self.table_id, -key[0])

    def within(self, group: Group) -> InMemoryBoard:
        return InMemoryBoard(self.where(in_group(), group=group.pk))


def standings(table: TableKey, viewer: Player | None) -> tuple[StandingsBoard, Row | None]:
    """The table, and the viewer's row in it."""
    rows = run_sql(_TABLE_AND_MINE, **table._asdict(), player=viewer.pk if viewer else None)
    if not rows:
        return StandingsBoard(), None
    *state, points, games = rows[0]
    board = StandingsBoard(*state)
    mine = board.row_from(points, games, viewer.pk, viewer.name) if viewer and games else None
    return board, mine

"""A period's standings: by points, with the newest player first among equals."""

from dataclasses import dataclass
from typing import Any

from common.db.sql import page_of, run_sql
from common.deleted import player_or_deleted
from leaderboards.boards.base import BaseBoard, Entry, InMemoryBoard, Key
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
_ENTRIES = """
    SELECT s.points, s.games, s.player_id, p.name
    FROM leaderboards_standing s LEFT JOIN players_player p ON p.id = s.player_id AND NOT s.is_kept
    WHERE s.table_id = %(table)s
"""
_AFTER = f"""{_ENTRIES}
    AND (s.points, s.player_id) < (%(points)s, %(player)s)
    ORDER BY s.points DESC, s.player_id DESC
"""
_BEFORE = f"""{_ENTRIES}
    AND (s.points, s.player_id) > (%(points)s, %(player)s)
    ORDER BY s.points, s.player_id
"""
_IN_GROUP = f"""{_ENTRIES}
    AND s.player_id IN (SELECT player_id FROM players_membership WHERE group_id = %(group)s)
"""
_MORE_THAN_ANYONE = 2**31 - 1


@dataclass(unsafe_hash=True)
class StandingsBoard(BaseBoard):
    table_id: int | None = None  # nobody has played in this period
    revision: int = 0
    count: int = 0

    def entries(self, beyond: Key | None, backwards: bool, limit: int) -> list[Entry]:
        if self.table_id is None:
            return []
        value, _, player = beyond or (-_MORE_THAN_ANYONE, 0, 0)
        sql = page_of(_BEFORE if backwards else _AFTER, limit)
        rows = run_sql(sql, table=self.table_id, points=-value, player=-player)
        return [_entry(*row) for row in rows]

    def place(self, value: int) -> tuple[int, int]:
        return STANDINGS.place(self.table_id, -value)

    def within(self, group: Group) -> InMemoryBoard:
        rows = run_sql(_IN_GROUP, table=self.table_id, group=group.pk)
        return InMemoryBoard(_entry(*row) for row in rows)


def standings(table: TableKey, viewer: Player | None) -> tuple[StandingsBoard, Entry | None]:
    """The table, and the viewer's entry in it."""
    rows = run_sql(_TABLE_AND_MINE, **table._asdict(), player=viewer.pk if viewer else None)
    if not rows:
        return StandingsBoard(), None
    *state, points, games = rows[0]
    mine = _entry(points, games, viewer.pk, viewer.name) if viewer and games else None
    return StandingsBoard(*state), mine


def _entry(*columns: Any) -> Entry:
    points, games, player_id, name = columns
    player = player_or_deleted(player_id if name else None, name)
    row = {"points": points, "games": games, "player": player}
    return Entry((-points, 0, -player_id), player_id, row)

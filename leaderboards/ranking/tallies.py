"""Differences to histograms and standings, gathered in memory and written a batch at a time.

Only the ledger uses this, under the right lock, so reading a row and writing it back is safe.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Collection

from common.db.sql import insert_rows, update_rows, upsert
from common.notices import notify
from leaderboards.models import Board, Standing, Table, new_revision
from leaderboards.ranking.periods import TableKey
from leaderboards.ranking.rank_counts import STANDINGS
from leaderboards.ranking.season_totals import Totals


class Tallies:
    def __init__(self) -> None:
        self._scores: defaultdict[tuple[int, str], Counter[str]] = defaultdict(Counter)
        self._games: Totals = defaultdict(dict)

    def count_score(self, challenge_id: int, division: str, score: int, sign: int) -> None:
        self._scores[challenge_id, division][str(score)] += sign

    def count_game(self, table: TableKey, player_id: int, points: int, sign: int) -> None:
        self._add(table, player_id, sign * points, sign)

    def count_totals(self, totals: Totals, sign: int) -> None:
        for table, players in totals.items():
            for player_id, (points, games) in players.items():
                self._add(table, player_id, sign * points, sign * games)

    def _add(self, table: TableKey, player_id: int, points: int, games: int) -> None:
        players = self._games[table]
        more_points, more_games = players.get(player_id, (0, 0))
        players[player_id] = more_points + points, more_games + games

    def save(self) -> None:
        if self._games:
            self._save_standings()
            notify("standings")
        if self._scores:
            self._save_histograms()
            notify(*{f"boards/{challenge_id}" for challenge_id, _ in self._scores})

    def _save_histograms(self) -> None:
        stored = Board.objects.filter(challenge__in={challenge for challenge, _ in self._scores})
        before = {(board.challenge_id, board.division): board.histogram for board in stored}
        rows = [
            (*board, json.dumps(Counter(before.get(board)) + change), new_revision())
            for board, change in self._scores.items()  # the sum of counters drops zeros
        ]
        upsert(Board, ("challenge_id", "division"), ("histogram", "revision"), rows)

    def _save_standings(self) -> None:
        tables = tables_for(self._games)
        stored = Standing.objects.filter(
            table__in=tables.values(), player__in=set().union(*self._games.values())
        ).values_list("table_id", "player_id", "id", "points", "games", "is_kept")
        before = {row[:2]: row[2:] for row in stored}

        added, changed, emptied = [], [], []
        players_by_points: defaultdict[tuple[int, int], int] = defaultdict(int)
        for key, table in tables.items():
            for player, (more_points, more_games) in self._games[key].items():
                row_id, points, games, is_kept = before.get((table.id, player), (0, 0, 0, False))
                if is_kept or not (more_games or more_points):
                    continue
                if row_id:
                    table.players -= 1
                    players_by_points[table.id, points] -= 1
                points, games = points + more_points, games + more_games
                if games:
                    table.players += 1
                    players_by_points[table.id, points] += 1
                if not games:
                    emptied.append(row_id)
                elif row_id:
                    changed.append((points, games, row_id))
                else:
                    added.append((player, table.id, points, games))

        # Sorted by player, so that neighbouring rows share pages of the table and its index.
        insert_rows(Standing, ("player_id", "table_id", "points", "games"), sorted(added))
        update_rows(Standing, ("points", "games"), changed)
        Standing.objects.filter(pk__in=emptied).delete()
        STANDINGS.add(players_by_points)
        revised = [(*key, table.players, new_revision()) for key, table in tables.items()]
        upsert(Table, TableKey._fields, ("players", "revision"), revised)


def tables_for(keys: Collection[TableKey]) -> dict[TableKey, Table]:
    """Made where missing."""
    stored = Table.objects.filter(
        period__in={key.period for key in keys}, scope__in={key.scope for key in keys}
    )
    tables = {TableKey(table.period, table.scope, table.division): table for table in stored}
    return {key: tables.get(key) or Table.objects.create(**key._asdict()) for key in keys}

"""Differences to histograms and standings, gathered in memory and written a batch at a time.

Only the ledger uses this, under the right lock, so reading a row and writing it back is safe.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Collection

from common.db.sql import upsert
from common.notices import notify
from leaderboards.models import Board, Standing, Table, new_revision
from leaderboards.ranking.periods import TableKey
from leaderboards.ranking.rank_counts import STANDINGS


class Tallies:
    def __init__(self) -> None:
        self._scores: defaultdict[tuple[int, str], Counter[str]] = defaultdict(Counter)
        self._points: Counter[tuple[TableKey, int]] = Counter()
        self._games: Counter[tuple[TableKey, int]] = Counter()

    def count_score(self, challenge_id: int, division: str, score: int, sign: int) -> None:
        self._scores[challenge_id, division][str(score)] += sign

    def count_game(self, table: TableKey, player_id: int, points: int, sign: int) -> None:
        self._points[table, player_id] += sign * points
        self._games[table, player_id] += sign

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
        tables = tables_for({key for key, _ in self._games})
        stored = Standing.objects.filter(
            table__in=tables.values(), player__in={player for _, player in self._games}
        ).values_list("table_id", "player_id", "id", "points", "games")
        before = {(table, player): totals for table, player, *totals in stored}

        changed, emptied = [], []
        players_by_points: Counter[tuple[int, int]] = Counter()
        for (key, player), more_games in self._games.items():
            table, more_points = tables[key], self._points[key, player]
            if not more_games and not more_points:
                continue
            row_id, points, games = before.get((table.pk, player), (0, 0, 0))
            if games:
                table.players -= 1
                players_by_points[table.pk, points] -= 1
            if games + more_games:
                table.players += 1
                players_by_points[table.pk, points + more_points] += 1
                changed.append((player, table.pk, points + more_points, games + more_games))
            else:
                emptied.append(row_id)

        upsert(Standing, ("player_id", "table_id"), ("points", "games"), changed)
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

"""Adding a batch of differences to the stored histograms and standings.

Only the ledger uses this, under the right lock, so reading a row and writing it back is safe.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from common.db.sql import insert_rows, update_rows, upsert
from common.notices import notify
from leaderboards.models import Board, Standing, Table, new_revision
from leaderboards.ranking.periods import TableKey
from leaderboards.ranking.rank_counts import STANDINGS
from leaderboards.ranking.season_totals import Totals


def add_to_histograms(scores: Mapping[tuple[int, str], Counter[str]]) -> None:
    """By challenge and division, how many players each score has gained or lost."""
    if not scores:
        return
    challenges = {challenge for challenge, _ in scores}
    stored = Board.objects.filter(challenge__in=challenges)
    before = {(board.challenge_id, board.division): board.histogram for board in stored}
    rows = [
        (*board, json.dumps(Counter(before.get(board)) + change), new_revision())
        for board, change in scores.items()  # the sum of counters drops zeros
    ]
    upsert(Board, ("challenge_id", "division"), ("histogram", "revision"), rows)
    notify(*(f"boards/{challenge}" for challenge in challenges))


def add_to_standings(more: Totals) -> None:
    if not more:
        return
    tables = tables_for(more)
    stored = Standing.objects.filter(
        table__in=tables.values(), player__in=set().union(*more.values())
    ).values_list("table_id", "player_id", "id", "points", "games", "is_kept")
    before = {row[:2]: row[2:] for row in stored}

    added, changed, emptied = [], [], []
    players_by_points: defaultdict[tuple[int, int], int] = defaultdict(int)
    for key, table in tables.items():
        for player, (more_points, more_games) in more[key].items():
            row_id, points, games, is_kept = before.get((table.id, player), (0, 0, 0, False))
            if is_kept or not (more_games or more_points):
                continue
            if row_id:
                table.players -= 1
                players_by_points[table.id, points] -= 1
            points, games = points + more_points, games + more_games
            if not games:
                emptied.append(row_id)
                continue
            table.players += 1
            players_by_points[table.id, points] += 1
            if row_id:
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
    notify("standings")


def tables_for(keys: Collection[TableKey]) -> dict[TableKey, Table]:
    """Made where missing."""
    stored = Table.objects.filter(
        period__in={key.period for key in keys}, scope__in={key.scope for key in keys}
    )
    tables = {TableKey(table.period, table.scope, table.division): table for table in stored}
    return {key: tables.get(key) or Table.objects.create(**key._asdict()) for key in keys}

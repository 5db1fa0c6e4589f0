"""Count every board afresh from the results, and say where the kept figures differed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from django.db import transaction
from django.db.models import Count, Max, Sum

from common.db.sql import upsert
from leaderboards.models import Board, PointsCount, Standing, Submission, Table, new_revision
from leaderboards.ranking import ledger
from leaderboards.ranking.periods import OVERALL, days_of, tables_fed_by
from leaderboards.ranking.rank_counts import slots_holding
from leaderboards.ranking.tallies import tables_for

_RESULTS_AT_A_TIME = 10_000


def rebuild_boards(*, keep: bool = True) -> list[str]:
    """The differences found. With `keep` false, nothing is changed."""
    with ledger.exclusive():
        differences = [*_rebuild_credits(), *_rebuild_histograms(), *_rebuild_tables()]
        transaction.set_rollback(not keep)
    return differences


def _rebuild_credits() -> Iterator[str]:
    last_id = Submission.objects.aggregate(last=Max("id"))["last"] or 0
    for start in range(0, last_id + 1, _RESULTS_AT_A_TIME):
        batch = Submission.objects.filter(id__gte=start, id__lt=start + _RESULTS_AT_A_TIME)
        wrong = [result for result in ledger.assess(batch) if result.counted != result.earned]
        ledger.record_contributions(wrong)
        for result in wrong:
            yield f"Result {result.id}: kept {result.counted}, earned {result.earned}."


def _rebuild_histograms() -> Iterator[str]:
    counted: defaultdict[tuple[int, str], dict[str, int]] = defaultdict(dict)
    listed = Submission.objects.exclude(division="").values_list("challenge", "division", "score")
    for challenge, division, score, players in listed.annotate(Count("id")):
        counted[challenge, division][str(score)] = players
    for challenge, division in {*counted, *Board.objects.values_list("challenge", "division")}:
        board, _ = Board.objects.get_or_create(challenge_id=challenge, division=division)
        if board.histogram != (histogram := counted[challenge, division]):
            yield f"Board {board}: kept {board.histogram}, counted {histogram}."
            board.histogram, board.revision = histogram, new_revision()
            board.save()


def _rebuild_tables() -> Iterator[str]:
    boards = Board.objects.values_list("challenge__date", "challenge__ruleset", "division")
    tables_for({key for board in boards for key in tables_fed_by(*board)})
    for table in Table.objects.order_by("id"):
        if wrong := _rebuild_table(table):
            yield f"Standings {table}: {wrong} figures differed."


def _rebuild_table(table: Table) -> int:
    results = Submission.objects.filter(
        division=table.division, challenge__date__range=days_of(table.period)
    )
    if table.scope != OVERALL:
        results = results.filter(challenge__ruleset=table.scope)
    totals = results.values_list("player").annotate(Sum("points"), Count("id"))
    standings = {player: (points, games) for player, points, games in totals}
    slots = Counter(slot for points, _ in standings.values() for slot in slots_holding(points))

    kept = table.standings.values_list("player", "points", "games")
    wrong = (
        _differences({player: (points, games) for player, points, games in kept}, standings)
        + _differences(
            dict(table.counts.filter(players__gt=0).values_list("slot", "players")), slots
        )
        + (table.players != len(standings))
    )
    if wrong:
        table.standings.all().delete()
        table.counts.all().delete()
        rows = [(player, table.pk, *figures) for player, figures in standings.items()]
        upsert(Standing, ("player_id", "table_id"), ("points", "games"), rows)
        counts = [(table.pk, slot, players) for slot, players in slots.items()]
        upsert(PointsCount, ("table_id", "slot"), ("players",), counts)
        table.players, table.revision = len(standings), new_revision()
        table.save()
    return wrong


def _differences(kept: Mapping[int, Any], counted: Mapping[int, Any]) -> int:
    return sum(kept.get(key) != counted.get(key) for key in kept.keys() | counted.keys())

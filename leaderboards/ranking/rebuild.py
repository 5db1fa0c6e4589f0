"""Count every board afresh from the results, and say where the kept figures differed."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import TypeAlias

from django.db.models import Count, Max, Q, Sum

from common.db.snapshots import snapshot
from common.db.sql import upsert
from events.models import Event, Rating
from games.models import Challenge
from leaderboards.models import (
    Board,
    Division,
    Recount,
    Standing,
    Submission,
    Table,
    new_revision,
)
from leaderboards.ranking import changes, events, ledger, rating_counts
from leaderboards.ranking.deleted import kept_standings
from leaderboards.ranking.periods import OVERALL, Periods, TableKey
from leaderboards.ranking.rank_counts import STANDINGS
from leaderboards.ranking.season_totals import add_games, season_totals

_RESULTS_AT_A_TIME = 10_000

# Gives the differences in one part of the boards. Its argument says whether to repair them.
Check: TypeAlias = Callable[[bool], list[str]]


def rebuild_boards(*, keep: bool = True, also: Iterable[Check] = ()) -> list[str]:
    """The differences found. With `keep` false, nothing is changed.

    The league goes on meanwhile: only a repair takes the ledger's lock, for one part at a time.
    """
    differences = []
    for check in chain(_checks(), also):
        with snapshot():
            found = check(False)
        if found and keep:
            with ledger.exclusive():
                found = check(True)
        differences += found
    if keep:  # their work is done
        Recount.objects.filter(due_at=None, reverify=False).delete()
    return differences


def _checks() -> Iterator[Check]:
    """Results first, since the boards are counted from them."""
    last_id = Submission.objects.aggregate(last=Max("id"))["last"] or 0
    for start in range(0, last_id + 1, _RESULTS_AT_A_TIME):
        yield partial(_check_results, start)
    for challenge in Challenge.objects.opened().order_by("id"):
        yield partial(_check_histograms, challenge)
    boards = Board.objects.filter(challenge__event=None).values_list(
        "challenge__date", "challenge__ruleset", "division"
    )
    periods = Periods()
    keys = {key for board in boards for key in periods.tables_for(*board, player_id=0)}
    keys.update(map(TableKey._make, Table.objects.values_list(*TableKey._fields)))
    for key in sorted(keys):
        yield partial(_check_table, key)
    for event_id in Event.objects.order_by("created_at").values_list("pk", flat=True):
        yield partial(events.check, event_id)
    for game in Rating.objects.order_by("game").values_list("game", flat=True).distinct():
        yield partial(rating_counts.check, game)


def _check_results(start: int, repair: bool) -> list[str]:
    batch = Submission.objects.filter(id__gte=start, id__lt=start + _RESULTS_AT_A_TIME)
    wrong = [result for result in ledger.assess(batch) if result.counted != result.earned]
    if repair:
        with ledger.relabelling(batch.filter(pk__in=[result.id for result in wrong])):
            ledger.record_contributions(wrong)
            changes.announce(ledger.daily_changes(wrong))
    return [f"Result {each.id}: kept {each.counted}, earned {each.earned}." for each in wrong]


def _check_histograms(challenge: Challenge, repair: bool) -> list[str]:
    differences = []
    kept = {board.division: board for board in challenge.boards.all()}
    for division in Division.values:
        board = kept.get(division) or Board(challenge=challenge, division=division)
        scores = challenge.submissions.filter(division=division).values_list("score")
        counted = {str(score): players for score, players in scores.annotate(Count("id"))}
        if board.histogram != counted:
            differences.append(f"Board {board}: kept {board.histogram}, counted {counted}.")
            if repair:
                board.histogram, board.revision = counted, new_revision()
                board.save()
    return differences


def _check_table(key: TableKey, repair: bool) -> list[str]:
    periods = Periods()
    if not (days := periods.days_counted(key.period)):
        return []
    which = Q(challenge__date__range=days)
    if key.scope != OVERALL:
        which &= Q(challenge__ruleset=key.scope)
    season, deleted = periods.seasons.get(key.period), {}
    if season and (season.rulesets or season.weekdays or season.best_days):
        totals = season_totals(season, changes.games_counted(which)).get(key, {})
    else:
        totals = _plain_totals(which, key.division)
    if season:
        deleted = kept_standings(season.kept_points.all()).get(key, {})
    standings = {player: total for player, total in totals.items() if total != (0, 0)} | deleted
    all_points = [points for points, _ in standings.values()]

    table = Table.objects.filter(**key._asdict()).first() or Table(**key._asdict())
    stored = Standing.objects.filter(table=table.pk).values_list("player", "points", "games")
    kept = {player: (points, games) for player, points, games in stored}
    wrong = sum(kept.get(player) != standings.get(player) for player in {*kept, *standings})
    wrong += STANDINGS.check(table, all_points)
    if wrong and repair:
        table.players, table.revision = len(standings), new_revision()
        table.save()
        table.standings.all().delete()
        rows = [(player, table.pk, *figures) for player, figures in standings.items()]
        upsert(Standing, ("player_id", "table_id"), ("points", "games"), rows)
        table.standings.filter(player__in=deleted).update(is_kept=True)
        STANDINGS.replace(table.pk, all_points)
    return [f"Standings {table}: {wrong} figures differed."] if wrong else []


def _plain_totals(which: Q, division: str) -> dict[int, tuple[int, int]]:
    """Where every game counts, the database can add them up."""
    results = Submission.objects.filter(which, division=division, challenge__event=None)
    totals = results.values_list("player").annotate(Sum("points"), Count("id"))
    standings = {player: (points, games) for player, points, games in totals}
    for player, _, _, queued_division, points, sign in changes.games_to_take_back(which):
        if queued_division == division:
            add_games(standings, player, sign * points, sign)
    return standings

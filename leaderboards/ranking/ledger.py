"""The one way to change a result.

Each result records what the boards now count for it: a division and points. Whoever changes a fact
that those depend on (its status, its player, its challenge, par) does so inside `changing`, which
then moves the difference onto the histograms and standings. Streaks need no keeping: they are read
from the results themselves.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from common.db.locks import advisory_lock
from common.notices import notify
from leaderboards.models import Board, Division, Standing, Status, Submission, Table, new_revision
from leaderboards.ranking.periods import Periods
from leaderboards.ranking.points import points_for
from leaderboards.ranking.tallies import Tallies
from league import feed
from league.models import FeedType

_LEDGER_LOCK = 52

# Each is told, within the change, which players' results changed in which event.
ON_ROUND_RESULTS: list[Callable[[UUID, set[int]], None]] = []


@contextmanager
def changing(results: QuerySet[Submission]) -> Iterator[None]:
    with exclusive():
        yield
        _settle(results)


@contextmanager
def relabelling(results: QuerySet[Submission]) -> Iterator[None]:
    """For a change that moves no rank, such as a new name. Only cached pages have to go."""
    with exclusive():
        yield
        revision = new_revision()
        Board.objects.filter(challenge__in=results.values("challenge")).update(revision=revision)
        standings = Standing.objects.filter(player__in=results.values("player"))
        Table.objects.filter(pk__in=standings.values("table")).update(revision=revision)
        latest = results.exclude(challenge=None).order_by("-id").values_list("challenge", flat=True)
        notify("standings", *(f"boards/{pk}" for pk in latest[:20]))  # older ones have no watchers


@contextmanager
def exclusive() -> Iterator[None]:
    """One writer at a time, so that a row can be read and written back."""
    with advisory_lock(_LEDGER_LOCK):
        yield


class Contribution(NamedTuple):
    division: str = ""  # on no board
    points: int = 0


class Result(NamedTuple):
    id: int
    player_id: int
    challenge_id: int
    date: date
    ruleset: str
    score: int
    counted: Contribution
    earned: Contribution
    event_id: UUID | None = None


def assess(results: QuerySet[Submission]) -> Iterator[Result]:
    """Each ranked result, with what is counted for it and what it has earned."""
    rows = results.filter(ranked=True).values_list(
        *("id", "player_id", "challenge_id", "challenge__date", "challenge__ruleset", "score"),
        *("division", "points", "status", "deal__par", "challenge__is_void", "challenge__event_id"),
        *("player__is_bot", "player__is_hidden", "player__is_banned"),
    )
    for *facts, division, points, status, par, void, event, bot, hidden, banned in rows:
        earned = Contribution()
        if status == Status.VERIFIED and not (void or hidden or banned):
            board = Division.BOTS if bot else Division.PEOPLE
            earned = Contribution(board.value, 0 if event else points_for(facts[-1], par))
        yield Result._make((*facts, Contribution(division, points), earned, event))


def record_contributions(results: list[Result]) -> None:
    ids_by_part = defaultdict(list)
    for result in results:
        if result.counted != result.earned:
            ids_by_part[result.earned].append(result.id)
    for part, ids in ids_by_part.items():
        Submission.objects.filter(pk__in=ids).update(division=part.division, points=part.points)
    feed.record(
        (
            FeedType.RESULT_RANKED if result.earned.division else FeedType.RESULT_WITHDRAWN,
            {"submission": result.id, "challenge": result.challenge_id},
        )
        for result in sorted(results)
        if not result.event_id and bool(result.counted.division) != bool(result.earned.division)
    )


def _settle(submissions: QuerySet[Submission]) -> None:
    results = list(assess(submissions))
    record_contributions(results)
    tallies, periods = Tallies(), Periods()
    players_by_event = defaultdict(set)
    for result in results:
        if result.event_id:
            players_by_event[result.event_id].add(result.player_id)
        # Even when these cancel out, the boards get a new revision.
        for part, sign in ((result.counted, -1), (result.earned, +1)):
            if part.division:
                tallies.count_score(result.challenge_id, part.division, result.score, sign)
            if part.division and not result.event_id:
                for table in periods.tables_for(
                    result.date, result.ruleset, part.division, result.player_id
                ):
                    tallies.count_game(table, result.player_id, part.points, sign)
    tallies.save()
    for event_id, players in players_by_event.items():
        for update_event in ON_ROUND_RESULTS:
            update_event(event_id, players)

"""The one way to change a result, so that the boards and standings always agree with it.

A result stores what the boards now count for it: its `Contribution`. To change anything that this
depends on (status, player, challenge or par), use `locked_results`, or `one_board` and `settle`.
They work out the contribution again, and add the difference to the boards and standings.

Workers hold the ledger's lock shared, plus the lock of one board or of the standings, so they can
run side by side. A change to many boards, such as hiding a player, holds it exclusively.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import cache, partial
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet

from common.db.locks import Lock, locked, try_lock
from common.db.sql import update_rows
from common.jobs.failures import for_batch
from common.notices import notify
from events.models import Entrant
from games.challenges import open_dailies
from leaderboards.models import (
    Board,
    Division,
    PastRecord,
    Standing,
    StandingsChange,
    Status,
    Submission,
    Table,
    new_revision,
)
from leaderboards.queues import UPDATE_STANDINGS
from leaderboards.ranking import changes
from leaderboards.ranking.events import rerank
from leaderboards.ranking.points import points_for
from leaderboards.ranking.tallies import add_to_histograms
from league.settings import local_date
from matches.duels.models import Duel
from matches.teams.models import TeamRecount

CHANGES_AT_A_TIME = 1000
FEW_CHANGES = 10

# Waits for the batches under way, and keeps every other writer out.
exclusive = partial(locked, Lock.LEDGER)
# Keeps accounts and seasons from changing. Taking `exclusive` inside it would deadlock.
shared = partial(locked, Lock.LEDGER, shared=True)


@contextmanager
def locked_results(results: QuerySet[Submission]) -> Iterator[None]:
    """Change these results, on any boards, and they are counted again on leaving.

    Their players' queued changes are counted too, so those accounts can then be deleted.
    """
    with exclusive():
        yield
        _update_boards(results)
        changes.count(StandingsChange.objects.filter(player__in=results.values("player")))


@contextmanager
def one_board(challenge_id: int | None) -> Iterator[None]:
    """Lock one challenge's results, leaving other boards free. Call `settle` before leaving."""
    with shared(), locked(Lock.BOARD, challenge_id or 0):
        yield


def settle(results: QuerySet[Submission], **fields: Any) -> None:
    """Inside `one_board`: set any `fields` on the results, and count them again.

    A few changes go to the standings at once, if nobody holds their lock. Otherwise they wait for
    `update_standings`.
    """
    players = {change.player_id for change in _update_boards(results, **fields)}
    if 0 < len(players) <= FEW_CHANGES and try_lock(Lock.STANDINGS):
        changes.count(StandingsChange.objects.filter(player__in=players))


def update_standings() -> None:
    """Count a batch of the queued changes, unless another worker is at it."""
    queued = StandingsChange.objects.all()
    ids = list(queued.order_by("id").values_list("pk", flat=True)[:CHANGES_AT_A_TIME])
    if not ids:  # the usual answer, and it takes no write lock
        return
    with shared():
        if not try_lock(Lock.STANDINGS):
            return
        counted = for_batch(
            "the standings' changes", ids, lambda some: changes.count(queued.filter(pk__in=some))
        )
    if counted and queued.exists():
        UPDATE_STANDINGS.enqueue()


@contextmanager
def locked_standings() -> Iterator[None]:
    with shared(), locked(Lock.STANDINGS):
        yield


@contextmanager
def relabelling(results: QuerySet[Submission]) -> Iterator[None]:
    """For a change that moves no rank, such as a new name. It outdates the cached pages."""
    with exclusive():
        yield
        revision = new_revision()
        Board.objects.filter(challenge__in=results.values("challenge")).update(revision=revision)
        standings = Standing.objects.filter(player__in=results.values("player"))
        Table.objects.filter(pk__in=standings.values("table")).update(revision=revision)
        latest = results.exclude(challenge=None).order_by("-id").values_list("challenge", flat=True)
        notify("standings", *(f"boards/{pk}" for pk in latest[:20]))  # older ones have no watchers


class Contribution(NamedTuple):
    division: str = ""  # on no board
    points: int = 0


class Result(NamedTuple):
    id: int
    player_id: int
    challenge_id: int
    date: date
    score: int
    counted: Contribution
    earned: Contribution
    event_id: UUID | None = None


def assess(results: QuerySet[Submission], new_status: str | None = None) -> Iterator[Result]:
    """Each ranked result, with what is counted for it and what it has earned."""
    rows = results.filter(ranked=True).values_list(
        *("id", "player_id", "challenge_id", "challenge__date", "score"),
        *("division", "points", "status", "deal__par", "challenge__is_void", "challenge__event_id"),
        *("player__is_bot", "player__is_hidden", "player__is_banned"),
    )
    removed = cache(lambda: _of_removed_entrants(results))  # lazy: only a round needs it
    for *facts, division, points, status, par, void, event, bot, hidden, banned in rows:
        earned = Contribution()
        is_out = void or hidden or banned or (event and facts[0] in removed())
        if (new_status or status) == Status.VERIFIED and not is_out:
            board = Division.BOTS if bot else Division.PEOPLE
            earned = Contribution(board.value, 0 if event else points_for(facts[-1], par))
        yield Result._make((*facts, Contribution(division, points), earned, event))


def _of_removed_entrants(results: QuerySet[Submission]) -> set[int]:
    entrant = Entrant.objects.filter(event=OuterRef("challenge__event"), player=OuterRef("player"))
    return set(results.filter(Exists(entrant.filter(is_removed=True))).values_list("pk", flat=True))


def record_contributions(results: list[Result], **fields: Any) -> None:
    """Store what each has earned, with `fields`. One write, as a second rechecks foreign keys."""
    field = {each.name: each for each in Submission._meta.concrete_fields}
    same = [field[name].get_db_prep_save(value, connection) for name, value in fields.items()]
    changed = [each for each in results if each.counted != each.earned]
    rows = [(*each.earned, *same, each.id) for each in changed]
    update_rows(Submission, (*Contribution._fields, *fields), rows)
    _outdate_past_records(results)
    recount_teams(each.date for each in changed if not each.event_id)


def recount_teams(days: Iterable[date]) -> None:
    """Teams' points for the day in play are read from the results, so it needs none.

    That need not be today, since a new time zone can lead back into a day that has closed.
    """
    in_play = {each.date for each in open_dailies().values() if not each.has_ended}
    TeamRecount.objects.bulk_create(TeamRecount(date=day) for day in set(days) - in_play)


def _outdate_past_records(results: list[Result]) -> None:
    """Empty the profile totals that include these. A new revision stops stale ones being stored."""
    today = local_date()
    if past := [each for each in results if each.date < today and not each.event_id]:
        records = PastRecord.objects.filter(player__in={each.player_id for each in past})
        # Locked in order, or two boards' workers could deadlock over the same players.
        in_order = records.select_for_update().order_by("pk").values_list("pk", flat=True)
        records = records.filter(pk__in=list(in_order))
        if records.update(revision=new_revision()):
            outdated = records.filter(until__gte=min(each.date for each in past))
            outdated.update(until=None, days="", records={})


def daily_changes(results: list[Result]) -> list[changes.Change]:
    return [
        changes.Change(each.id, each.player_id, each.challenge_id, *each.counted, *each.earned)
        for each in sorted(results)
        if each.counted != each.earned and not each.event_id
    ]


def _update_boards(submissions: QuerySet[Submission], **fields: Any) -> list[changes.Change]:
    """Count these results on their own boards. Gives the changes queued for the standings."""
    Duel.objects.resting_on(submissions).reconsider()
    results = list(assess(submissions, fields.get("status")))
    record_contributions(results, **fields)
    if fields:  # for the rows that `record_contributions` had no reason to write
        submissions.exclude(**fields).update(**fields)
    scores: defaultdict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    players_by_event = defaultdict(set)
    for result in results:
        if result.event_id:
            players_by_event[result.event_id].add(result.player_id)
        # Counted even if they cancel out, so that the board's revision changes.
        for part, sign in ((result.counted, -1), (result.earned, +1)):
            if part.division:
                scores[result.challenge_id, part.division][str(result.score)] += sign
    add_to_histograms(scores)
    for event_id, players in players_by_event.items():
        rerank(event_id, players)
    changes.queue(queued := daily_changes(results))
    return queued

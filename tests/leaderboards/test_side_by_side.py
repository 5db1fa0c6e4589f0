"""Boards are ranked side by side, and the standings follow in batches."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection, transaction
from django.utils import timezone

from accounts.changes import change_player
from accounts.deletion import delete_player
from common.problems import Unauthorized
from leaderboards import tasks
from leaderboards.models import Backfill, Recount, StandingsChange, Status, Submission
from leaderboards.ranking import ledger, seasons
from leaderboards.ranking.rebuild import rebuild_boards
from leaderboards.results import moderation, verify
from league.models import FeedEntry, FeedType
from play.starting import enter_challenge
from play.transcripts import submit_transcript
from players.models import Player
from players.registration import create_guest
from tests.support.events import event_board, make_event, open_event, play_round
from tests.support.league import in_parallel, make_challenge, moves_scoring, work
from tests.support.marks import on_postgres
from tests.support.servers import wait_for

pytestmark = pytest.mark.django_db
with_commits = pytest.mark.django_db(transaction=True)


def submit(challenge, scores, players=None):
    return [
        submit_transcript(player, challenge, moves_scoring(challenge, score))
        for score, player in zip(scores, players or iter(create_guest, None), strict=False)
    ]


def catch_up():
    work()
    tasks.update_standings()


def points(api, period="all"):
    return [row["points"] for row in api.get(f"/standings?period={period}")["results"]]


def feed_types():
    return list(FeedEntry.objects.order_by("id").values_list("type", flat=True))


@pytest.fixture
def queued(monkeypatch):
    """Every change is left for `update_standings`, as in a burst."""
    monkeypatch.setattr(ledger, "FEW_CHANGES", 0)


@contextmanager
def uncommitted(change):
    """Make a change and hold its locks. Yields a way to run more on another connection."""

    def run(call):
        try:
            return call()
        finally:
            connection.close()

    def waits_for_a_lock(call):
        future = pool.submit(run, call)
        futures.append(future)
        with connection.cursor() as cursor:

            def someone_waits():
                cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
                return cursor.fetchone()[0]

            wait_for(lambda: future.done() or someone_waits())
        return not future.done()

    futures = []
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        change()
        yield waits_for_a_lock
    for future in futures:
        future.result()


@with_commits
@on_postgres
@pytest.mark.parametrize("few_changes", [0, 10])
def test_only_workers_on_one_board_wait_for_each_other(api, monkeypatch, few_changes):
    monkeypatch.setattr(ledger, "FEW_CHANGES", few_changes)
    row, accordion, player = make_challenge(), make_challenge("accordion"), create_guest()
    [first], [same_board] = submit(row, [0], [player]), submit(row, [1])
    [other_board] = submit(accordion, [1], [player])
    with uncommitted(partial(verify.verify_batch, [first])) as waits:
        assert not waits(partial(verify.verify_batch, [other_board]))
        assert api.board(accordion)["count"] == 1
        assert not waits(tasks.update_standings)
        assert waits(partial(verify.verify_batch, [same_board]))
    catch_up()
    assert (points(api), rebuild_boards(keep=False)) == ([200, 90], [])


@with_commits
@on_postgres
def test_an_event_and_a_daily_do_not_wait_for_each_other(api, player, clock):
    event = open_event(player, make_event(player, entrant := api.guest()), clock)
    play_round(entrant, event, 3)
    [of_round], [daily] = list(Submission.objects.all()), submit(make_challenge(), [0])
    with uncommitted(partial(verify.verify_batch, [of_round])) as waits:
        assert not waits(partial(verify.verify_batch, [daily]))
        assert points(api) == [100]
    assert event_board(entrant, event)["me"]["scores"] == [3]


@with_commits
@on_postgres
def test_a_transcript_sees_a_game_that_was_started_while_it_waited():
    challenge, player = make_challenge(), create_guest()
    with uncommitted(partial(enter_challenge, player, challenge)) as waits:
        assert waits(partial(submit, challenge, [3], [player]))
    assert (player.submissions.get().ranked, player.attempts.get().ranked) == (True, False)


@with_commits
@on_postgres
def test_a_transcript_sent_again_while_the_first_commits_is_the_same_result():
    challenge, player = make_challenge(), create_guest()
    send = partial(submit, challenge, [3], [player])
    with uncommitted(send) as waits:
        assert waits(send)
    assert player.submissions.get().ranked


@with_commits
@on_postgres
def test_a_transcript_that_waited_for_the_accounts_deletion_is_refused():
    challenge, player = make_challenge(), create_guest()
    same_player = Player.objects.get(pk=player.pk)
    with pytest.raises(Unauthorized), uncommitted(partial(delete_player, player)) as waits:
        assert waits(partial(submit, challenge, [3], [same_player]))
    assert not Submission.objects.exists()


@with_commits
@on_postgres
def test_counting_a_season_holds_up_no_board(api):
    challenge, today = make_challenge(), timezone.localdate()
    submit(challenge, [0])
    catch_up()
    seasons.create_season("Spring", today, today)
    late = submit(challenge, [1])
    with uncommitted(lambda: seasons.backfill_batch(Backfill.objects.get())) as waits:
        assert not waits(partial(verify.verify_batch, late))
    catch_up()
    assert (points(api, "season"), rebuild_boards(keep=False)) == ([100, 90], [])


@with_commits
def test_ranking_moderating_and_deleting_at_once_leave_sound_boards(api, queued):
    challenges = [make_challenge(), make_challenge("accordion")]
    players = hidden, deleted, renamed, _ = [create_guest() for _ in range(4)]
    batches = [submit(challenge, [1, 2, 3, 4], players) for challenge in challenges]
    for batch in batches:
        verify.verify_batch([batch[1], batch[3]])
    in_parallel(
        *(partial(verify.verify_batch, batch) for batch in batches),
        tasks.update_standings,
        tasks.update_standings,
        partial(change_player, hidden, is_hidden=True),
        partial(change_player, renamed, name="otter"),
        partial(delete_player, deleted),
        partial(moderation.void_result, batches[0][3]),
    )
    catch_up()
    assert (points(api), rebuild_boards(keep=False)) == ([73 + 81, 73], [])


def test_a_burst_on_one_board_delays_another_by_one_batch(api, monkeypatch):
    monkeypatch.setattr(verify, "VERIFY_BATCH", 2)
    busy, quiet = make_challenge(), make_challenge("accordion")
    submit(busy, [1] * 5)
    submit(quiet, [1])
    assert verify.verify_due_results()
    assert (api.board(busy)["count"], api.board(quiet)["count"]) == (2, 1)
    assert [verify.verify_due_results() for _ in range(2)] == [True, False]
    assert api.board(busy)["count"] == 5


def test_a_board_that_another_worker_has_leased_from_goes_last(monkeypatch):
    monkeypatch.setattr(verify, "BOARDS_A_TURN", 1)
    leased, beside_it = submit(make_challenge(), [1, 2])
    [elsewhere] = submit(make_challenge("accordion"), [1])
    Submission.objects.filter(pk=leased.pk).update(due_at=timezone.now() + timedelta(hours=1))
    verified = Submission.objects.filter(status=Status.VERIFIED)
    verify.verify_due_results()
    assert set(verified.all()) == {elsewhere}
    verify.verify_due_results()
    assert set(verified.all()) == {elsewhere, beside_it}


def test_a_few_results_reach_the_standings_and_the_feed_with_their_rank(api):
    verify.verify_batch(submit(make_challenge(), [0, 1]))
    assert (points(api), feed_types()) == ([100, 90], [FeedType.RESULT_RANKED] * 2)


def test_a_burst_reaches_them_in_batches(api, queued, monkeypatch):
    monkeypatch.setattr(ledger, "CHANGES_AT_A_TIME", 2)
    verify.verify_batch(submit(challenge := make_challenge(), [0, 1, 2]))
    assert api.board(challenge)["count"] == 3
    for expected in ([], [100, 90], [100, 90, 81]):
        assert (points(api), len(feed_types())) == (expected, len(expected))
        assert rebuild_boards() == []
        tasks.update_standings()
    assert not StandingsChange.objects.exists()


@pytest.mark.parametrize(
    "withdraw",
    [
        moderation.void_result,
        lambda result: change_player(result.player, is_hidden=True),
        lambda result: delete_player(result.player),
    ],
)
def test_withdrawing_a_result_that_is_still_queued(api, queued, withdraw):
    verify.verify_batch(results := submit(make_challenge(), [0, 1]))
    withdraw(results[0])
    assert rebuild_boards(keep=False) == []
    catch_up()
    assert (points(api), rebuild_boards(keep=False)) == ([90], [])
    assert feed_types() == ["result.ranked", "result.withdrawn", "result.ranked"]


def test_a_new_season_counts_a_queued_change_once(api, queued):
    challenge, today = make_challenge(par=5, floor=0), timezone.localdate()
    submit(challenge, [5])
    catch_up()
    verify.verify_batch(submit(challenge, [4]))
    verify.recount_batch(Recount.objects.get())  # par fell, so the first one earns less
    seasons.create_season("Spring", today, today)
    work(Backfill)
    assert (points(api, "season"), rebuild_boards(keep=False)) == ([100], [])
    catch_up()
    assert (points(api, "season"), rebuild_boards(keep=False)) == ([100, 90], [])


def test_a_day_is_announced_after_its_queued_results(queued, clock):
    verify.verify_batch(submit(challenge := make_challenge(), [0]))
    clock.move_to(challenge.closes_at)
    tasks.close_days()
    assert feed_types() == []
    tasks.update_standings()
    tasks.close_days()
    assert feed_types() == [FeedType.RESULT_RANKED, FeedType.DAY_CLOSED]

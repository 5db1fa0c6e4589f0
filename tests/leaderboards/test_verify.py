from contextlib import suppress
from datetime import timedelta

import pytest

from cardrules import solver
from common.jobs.leases import MAX_TRIES
from games.models import Deal
from leaderboards import tasks
from leaderboards.models import Status, Submission
from leaderboards.ranking.recounts import failed_recounts, request_recount, retry_recounts
from leaderboards.results import verify
from leaderboards.results.moderation import restore_result, set_challenge_void, void_result
from tests.support.league import add_results, in_parallel, make_challenge, moves_scoring, work

pytestmark = pytest.mark.django_db


class WorkerKilled(BaseException):
    pass


@pytest.mark.parametrize(
    ("corruption", "reason"),
    [({"score": 0}, "scores it 50, the rules 0"), ({"moves": ("AS", "AS")}, "refuses a move")],
)
def test_a_result_that_the_solver_disputes_is_held(player, corruption, reason):
    challenge = make_challenge()
    result = player.submit(challenge, moves_scoring(challenge, 50))
    Submission.objects.update(**corruption)
    work()
    assert player.get(f"/submissions/{result['id']}")["status"] == "held"
    assert reason in Submission.objects.get().held_because
    assert player.board(challenge)["count"] == 0


def test_beating_a_proven_par_is_held():
    [result] = add_results(make_challenge(par=5, floor=5), [4])
    assert (result.status, Deal.objects.get().par) == (Status.HELD, 5)


def test_beating_a_best_known_par_lowers_it_and_corrects_the_points(api, monkeypatch):
    monkeypatch.setattr(verify, "RECOUNT_BATCH", 2)
    challenge = make_challenge(par=5, floor=0)
    add_results(challenge, [5, 5, 6])
    assert [row["points"] for row in api.get("/standings")["results"]] == [100, 100, 90]

    [better] = add_results(challenge, [3])
    shown = api.get(f"/challenges/{challenge}")
    assert (shown["par"], shown["par_proven"]) == (3, False)
    assert Deal.objects.get().line == better.moves
    assert [row["points"] for row in api.get("/standings")["results"]] == [100, 81, 81, 73]
    assert [row["points"] for row in api.board(challenge)["results"]] == [100, 81, 81, 73]


@pytest.mark.django_db(transaction=True)
def test_workers_that_verify_the_same_results_count_them_once(api):
    challenge = make_challenge()
    for score in (1, 2, 2):
        api.guest().submit(challenge, moves_scoring(challenge, score))
    batches = [list(Submission.objects.all()) for _ in range(3)]
    in_parallel(*(lambda batch=batch: verify.verify_batch(batch) for batch in batches))
    assert api.board(challenge)["histogram"] == {"1": 1, "2": 2}
    assert [row["games"] for row in api.get("/standings")["results"]] == [1, 1, 1]


def test_a_result_voided_while_it_is_verified_stays_void(player):
    player.submit(make_challenge(), [])
    leased = Submission.objects.get()
    void_result(Submission.objects.get())
    verify.verify_batch([leased])
    assert Submission.objects.get().status == Status.VOID

    restore_result(Submission.objects.get())
    assert Submission.objects.get().status == Status.PENDING


@pytest.mark.parametrize("failure", [ZeroDivisionError, WorkerKilled])
def test_a_result_that_always_fails_is_held_and_blocks_nothing(api, clock, monkeypatch, failure):
    challenge, rescore = make_challenge(), solver.rescore
    for score in (1, 2, 3):
        api.guest().submit(challenge, moves_scoring(challenge, score))

    def failing_on_two(rules, deck, moves):
        if (score := rescore(rules, deck, moves)) == 2:
            raise failure
        return score

    monkeypatch.setattr(solver, "rescore", failing_on_two)
    for _ in range(3 * MAX_TRIES):
        with suppress(WorkerKilled):
            tasks.verify_submissions()
        clock.shift(timedelta(seconds=11))
    statuses = dict(Submission.objects.values_list("score", "status"))
    assert statuses == {1: "verified", 2: "held", 3: "verified"}
    assert not Submission.objects.filter(due_at__isnull=False).exists()


def test_reverifying_keeps_ranks_up_and_holds_only_what_fails(api, monkeypatch):
    monkeypatch.setattr(verify, "RECOUNT_BATCH", 2)
    challenge = make_challenge()
    *_, forged = add_results(challenge, [1, 2, 3, 4, 5])
    Submission.objects.filter(pk=forged.pk).update(moves=())
    request_recount(challenge, reverify=True)

    tasks.recount_challenges()
    assert api.board(challenge)["count"] == 5
    work()
    assert [row["score"] for row in api.board(challenge)["results"]] == [1, 2, 3, 4]


@pytest.mark.parametrize("voided_first", [False, True])
def test_voiding_and_restoring_a_damaged_result_does_not_rank_it(api, voided_first):
    challenge = make_challenge()
    [result] = add_results(challenge, [3])
    Submission.objects.update(moves=())
    if voided_first:
        void_result(result)
    request_recount(challenge, reverify=True)
    work()
    void_result(result)
    restore_result(result)
    assert api.board(challenge)["count"] == 0
    work()
    assert (Submission.objects.get().status, api.board(challenge)["count"]) == ("held", 0)


def test_a_recount_that_is_given_up_is_listed_and_leaves_no_void_rank(
    api, player, clock, monkeypatch
):
    challenge = make_challenge()
    result = player.submit(challenge, [])
    work()
    set_challenge_void(challenge, True)
    with monkeypatch.context() as patch:
        patch.setattr(tasks, "recount_batch", lambda recount: 1 / 0)
        for _ in range(MAX_TRIES + 1):
            tasks.recount_challenges()
            clock.shift(timedelta(seconds=3))
    board = player.board(challenge)
    assert (board["count"], board["results"], board["me"]) == (0, [], None)
    assert player.get(f"/submissions/{result['id']}")["rank"] is None

    retry_recounts(failed_recounts().get().challenge)
    work()
    assert (api.get("/standings")["count"], failed_recounts().count()) == (0, 0)

"""Hard questions for the solver hold up nobody else's."""

import time

import pytest

from cardrules import solver
from common.jobs import turns
from common.jobs.queues import declared_tasks
from events.queues import DEAL_ROUNDS
from games import queues, tasks
from games.models import Deal, Hint
from leaderboards import tasks as leaderboard_tasks
from leaderboards.models import Review, Submission
from leaderboards.queues import WRITE_HARD_REVIEWS, WRITE_REVIEWS
from tests.support.league import work

pytestmark = pytest.mark.django_db

# In Accordion deal 24800. It takes four million nodes to prove that 2 is the best from here.
HARD_LINE = (
    "4D-KD 9D-AD 5H-KH TC-TD AC-7C 8C-5C 6C-2C TC-QC AC-4C AC-TC 7H-8H 5S-8S TH-AH 9C-6C "
    "4D-4H KS-4S QD-QS KC-KS TH-QH KC-JC 9C-3C 5H-5S JS-JD KC-8C AS-JS 4D-5D"
)
# What each kind of job is first tried by, and what finishes it.
TASKS = {
    Deal: (tasks.solve_deals, tasks.solve_hard_positions),
    Hint: (tasks.answer_hints, tasks.solve_hard_positions),
    Review: (leaderboard_tasks.write_reviews, leaderboard_tasks.write_hard_reviews),
}


def ask(player, model, number):
    """Make one job of this kind due, and return its id."""
    attempt = player.post("/attempts", {"ruleset": "all-in-a-row", "number": number})
    if model is Hint:
        player.post(f"/attempts/{attempt['id']}/hints", {"version": 0})
    if model is Review:
        result = player.finish(player.play(attempt, attempt["legal_moves"][:1]))
        work(Submission)
        player.get(f"/submissions/{result['id']}/review")
    return model.objects.latest("pk").pk


def order_of_work(model, task, askers):
    """Whose job each run of the task finishes."""
    order, waiting = [], dict(askers)
    for _ in askers:
        task()
        for done in model.objects.filter(pk__in=list(waiting), due_at=None):
            order.append(waiting.pop(done.pk))
    return order


@pytest.mark.parametrize("is_hard", [False, True])
@pytest.mark.parametrize("model", TASKS)
def test_players_take_turns_however_much_each_has_asked(api, monkeypatch, model, is_hard):
    first_try, finish = TASKS[model]
    players = {name: api.guest() for name in "abc"}
    askers = {ask(players[name], model, n): name for n, name in enumerate("aaabbc", start=1)}
    monkeypatch.setattr(turns, "FIRST_BUDGET", 1 if is_hard else solver.DEFAULT_BUDGET)
    if is_hard:
        assert order_of_work(model, first_try, askers) == []
    assert order_of_work(model, finish if is_hard else first_try, askers) == list("abcaba")
    assert not model.objects.exclude(asked_by=None).exists()


def test_a_hard_hint_is_deferred_and_gets_the_answer_of_the_whole_budget(api, player):
    bystander = api.guest()
    attempt = player.post("/attempts", {"ruleset": "accordion", "number": 24800})
    attempt = player.play(attempt, HARD_LINE.split())
    hard = player.post(f"/attempts/{attempt['id']}/hints", {"version": attempt["version"]})["id"]
    easy = ask(bystander, Hint, 7)

    tasks.answer_hints()
    tasks.answer_hints()
    assert bystander.get(f"/hints/{easy}")["status"] == "ready"
    assert player.get(f"/hints/{hard}")["status"] == "pending"

    tasks.solve_hard_positions()
    hint = player.get(f"/hints/{hard}")
    assert (hint["best_low"], hint["best_high"], hint["line"]["scores"][-1]) == (2, 2, 2)


def test_a_deferred_review_is_the_one_that_the_whole_budget_gives(player, monkeypatch):
    monkeypatch.setattr(turns, "FIRST_BUDGET", 1)
    ask(player, Review, 7)
    work(Review)
    review = Review.objects.get()
    (verdict,) = solver.review(review.deal.rules, review.deal.deck, review.moves)
    assert review.deferred_at
    assert review.verdicts == [[verdict.best_low, verdict.best_high, verdict.better]]


def test_a_message_from_before_the_last_run_takes_no_turn(player):
    def deliver(sent_at):
        tasks.answer_hints.apply(headers={"sent_at": sent_at})
        return Hint.objects.filter(due_at=None).count()

    for number in (1, 2):
        ask(player, Hint, number)
    sent_at = time.time()
    assert [deliver(sent_at), deliver(sent_at), deliver(time.time())] == [1, 1, 2]


def test_long_work_shares_no_queue_with_first_tries_and_rounds_share_theirs_with_nothing():
    quick = {task.queue for task in (queues.SOLVE_DEALS, queues.ANSWER_HINTS, WRITE_REVIEWS)}
    assert not quick & {queues.SOLVE_HARD_POSITIONS.queue, WRITE_HARD_REVIEWS.queue}
    assert [task for task in declared_tasks() if task.queue == DEAL_ROUNDS.queue] == [DEAL_ROUNDS]

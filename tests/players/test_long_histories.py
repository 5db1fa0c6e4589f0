"""An account with more results and events than one batch takes."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from accounts import history
from accounts.changes import change_player
from accounts.models import PendingChange
from accounts.tasks import continue_changes
from events.models import Entrant, Event
from games.models import Attempt
from leaderboards.boards import profiles
from leaderboards.models import PastRecord, Standing, Submission
from leaderboards.ranking.rebuild import rebuild_boards
from leaderboards.results.moderation import restore_result, set_challenge_void, void_result
from players.models import Player
from tests.support.events import close_event, make_event, open_event, play_round, standing
from tests.support.league import make_challenge, moves_scoring, work

pytestmark = pytest.mark.django_db

SCORES = [0, 3, None, 5, 0, 7]  # on each day up to today; None for a day missed


@pytest.fixture
def veteran(api, clock, monkeypatch):
    monkeypatch.setattr(history, "RESULTS_AT_A_TIME", 2)
    monkeypatch.setattr(history, "EVENTS_AT_A_TIME", 1)
    monkeypatch.setattr(history, "BATCH", 2)
    monkeypatch.setattr(profiles, "STORE_AFTER_GAMES", 1)
    veteran = api.register("otter")
    for score in SCORES:
        clock.shift(timedelta(days=1))
        challenge = make_challenge()
        if score is not None:
            veteran.submit(challenge, moves_scoring(challenge, score))
    work()
    return veteran


@pytest.fixture
def events(api, veteran, clock):
    """The veteran hosted three, and a rival came second in each."""
    rival, events = api.guest(), []
    for _ in range(3):
        events.append(event := open_event(veteran, make_event(veteran, veteran, rival), clock))
        play_round(veteran, event, 50)
        play_round(rival, event, 51)
        close_event(veteran, event, clock)
    return rival, events


def finish_changes():
    """The number of batches that were left to a worker."""
    batches = 0
    while PendingChange.objects.filter(due_at__lte=timezone.now()).exists():
        continue_changes()
        batches += 1
    assert not PendingChange.objects.exists()
    return batches


def divisions(veteran):
    dailies = Submission.objects.filter(player=veteran.id, challenge__event=None)
    return list(dailies.order_by("id").values_list("division", flat=True))


def account(veteran):
    return Player.objects.get(pk=veteran.id)


def test_a_ban_clears_the_newest_boards_at_once_and_a_worker_the_rest(veteran):
    change_player(account(veteran), is_banned=True)
    assert divisions(veteran) == ["people"] * 3 + [""] * 2
    assert finish_changes() == 2
    assert divisions(veteran) == [""] * 5
    assert not Standing.objects.exists()
    assert rebuild_boards(keep=False) == []


@pytest.mark.parametrize(
    ("second", "division"), [({"is_hidden": False, "is_bot": True}, "bots"), ({"name": "owl"}, "")]
)
def test_a_second_change_overtakes_one_that_is_under_way(veteran, second, division):
    change_player(account(veteran), is_hidden=True)
    change_player(account(veteran), **second)
    finish_changes()
    assert divisions(veteran) == [division] * 5
    assert rebuild_boards(keep=False) == []


def test_hiding_and_restoring_reach_every_event(veteran, events):
    rival, events = events
    for is_hidden, rank in ((True, 1), (False, 2)):
        change_player(account(veteran), is_hidden=is_hidden)
        assert finish_changes()
        assert [standing(rival, event)[-1] for event in events] == [(rival.id, rank)] * 3
        assert rebuild_boards(keep=False) == []


def test_a_deleted_account_is_closed_at_once_and_a_worker_removes_the_rest(api, veteran, events):
    rival, events = events
    veteran.delete("/me")
    assert divisions(veteran)
    veteran.get("/me", expect=401)
    api.get(f"/players/{veteran.id}", expect=404)
    api.post("/tokens", {"name": "otter", "password": "correct horse battery"}, expect=401)
    change_player(account(veteran), is_hidden=False)  # a moderator cannot bring it back

    finish_changes()
    for model in (Submission, Attempt, Entrant, Standing):
        assert not model.objects.filter(player=veteran.id).exists()
    assert [standing(rival, event) for event in events] == [[(None, 1), (rival.id, 2)]] * 3
    assert {event.host_id for event in Event.objects.all()} == {rival.id}
    assert rebuild_boards(keep=False) == []
    api.register("otter")


def profile(veteran):
    """Asked until its totals are stored. It must be the same every time."""
    first, *others = (veteran.get(f"/players/{veteran.id}") for _ in range(3))
    assert others == [first, first]
    return first["games"], first["wins"], first["current_streak"], first["best_streak"]


def test_a_profile_reads_only_the_results_since_its_stored_totals(veteran, clock):
    assert profile(veteran) == (5, 2, 3, 3)
    assert len(profiles._games_after(account(veteran), PastRecord.objects.get().until)) == 2
    clock.shift(timedelta(days=3))
    assert profile(veteran) == (5, 2, 0, 3)
    assert profiles._games_after(account(veteran), PastRecord.objects.get().until) == []


@pytest.mark.parametrize("is_hidden", [False, True])
def test_stored_totals_follow_a_change_to_an_old_result(veteran, is_hidden):
    change_player(account(veteran), is_hidden=is_hidden)
    finish_changes()
    first, _, fourth_day, *_ = Submission.objects.order_by("id")
    assert profile(veteran) == (5, 2, 3, 3)
    void_result(fourth_day)
    assert profile(veteran) == (4, 2, 2, 2)
    restore_result(fourth_day)
    set_challenge_void(first.challenge, True)
    work()
    assert profile(veteran) == (4, 1, 3, 3)


def test_totals_that_were_read_before_a_change_are_not_stored_after_it(veteran, monkeypatch):
    veteran.get(f"/players/{veteran.id}")
    store = profiles._store

    def store_late(*arguments):
        monkeypatch.setattr(profiles, "_store", store)
        void_result(Submission.objects.earliest("id"))
        store(*arguments)

    monkeypatch.setattr(profiles, "_store", store_late)
    assert veteran.get(f"/players/{veteran.id}")["games"] == 5
    assert profile(veteran) == (4, 1, 3, 3)


def test_a_profile_is_read_when_nothing_can_be_written(veteran, monkeypatch):
    def refuse(*_):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(profiles, "_store", refuse)
    assert profile(veteran) == (5, 2, 3, 3)


def test_my_data_takes_no_query_for_each_game(veteran, django_assert_max_num_queries):
    def queries():
        with django_assert_max_num_queries(50) as captured:
            return len(veteran.get("/me/data")["attempts"]), len(captured)

    veteran.finish(veteran.post("/attempts", {"ruleset": "accordion", "number": 1}))
    _, before = queries()
    for number in (2, 3):
        veteran.finish(veteran.post("/attempts", {"ruleset": "accordion", "number": number}))
    games, after = queries()
    assert (games, after <= before) == (3, True)

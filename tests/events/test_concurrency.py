"""Requests and workers that change one event at the same moment."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection, transaction

from events.models import Event
from events.races import matching
from games.models import Attempt
from leaderboards.ranking.rebuild import rebuild_boards
from play.tasks import run_events
from tests.support.events import (
    close_event,
    deal_rounds,
    event_board,
    join,
    make_event,
    open_event,
    play_round,
    quick_race,
    round_of,
    settle,
)
from tests.support.league import in_parallel, work
from tests.support.servers import wait_for

pytestmark = pytest.mark.django_db(transaction=True)
ROW = {"ruleset": "all-in-a-row"}


def overlapping(first, second):
    """Do `first`, and commit it only once `second` is done or is waiting for one of its locks."""
    if connection.vendor != "postgresql":  # SQLite has one writer at a time
        return first(), second()
    first_is_done = threading.Event()

    def follow():
        first_is_done.wait()
        try:
            return second()
        finally:
            connection.close()

    def someone_waits():
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()[0]

    with ThreadPoolExecutor(1) as pool:
        following = pool.submit(follow)
        with transaction.atomic():
            try:
                result = first()
            finally:
                first_is_done.set()
            wait_for(lambda: following.done() or someone_waits())
        return result, following.result()


def assert_boards_are_sound():
    settle()
    assert rebuild_boards(keep=False) == []
    for event in Event.objects.all():
        assert event.tally.players == event.entrants.exclude(total=None).count()


def test_everything_at_once_leaves_sound_boards(api, player, clock):
    entrants = finishing, leaving, deleted, renamed, removed = [api.guest() for _ in range(5)]
    latecomer = api.guest()
    events = [open_event(player, make_event(player, *entrants), clock) for _ in range(2)]
    calls = [
        partial(deleted.delete, "/me"),
        partial(renamed.patch, "/me", {"name": "Renamed", "guest": True}),
        run_events,
        work,
    ]
    for event in events:
        path = f"/events/{event['id']}"
        game, *_ = (play_round(each, event, 50, finish=False) for each in (finishing, leaving))
        for each in (deleted, renamed, removed):
            play_round(each, event, 49)
        calls += [
            partial(finishing.finish, game),
            partial(leaving.post, f"{path}/leave"),
            partial(player.delete, f"{path}/entrants/{removed.id}", expect=(204, 409)),
            partial(join, latecomer, event, expect=(200, 409)),
            partial(player.post, f"{path}/end"),
        ]
    clock.shift(1)
    replies = in_parallel(*calls)

    assert_boards_are_sound()
    for event, refusal in zip(events, replies[6::5], strict=True):
        assert player.get(f"/events/{event['id']}")["final"]
        rows = event_board(player, event)["results"]
        # A removal or a deletion that came after it was final leaves the row there.
        assert any(row["player"]["id"] == removed.id for row in rows) == bool(refusal)
        rows = [row for row in rows if row["player"]["id"] not in (None, removed.id)]
        assert [(row["player"]["id"], row["scores"]) for row in rows if row["moved"]] == [
            (renamed.id, [49]),
            (finishing.id, [50]),
            (leaving.id, [50]),
        ]


def account_changes(player):
    return {
        "deletion": partial(player.delete, "/me"),
        "new name": partial(player.patch, "/me", {"name": "Renamed", "guest": True}),
    }


@pytest.fixture(params=["deletion", "new name"])
def change(request, player):
    """Something that `player` does to their account."""
    return account_changes(player)[request.param]


@pytest.fixture(params=["account first", "account second"])
def meet(request, change):
    """Runs a call so that it overlaps that change, and checks the boards."""

    def run(call):
        overlapping(*((change, call) if request.param == "account first" else (call, change)))
        assert_boards_are_sound()

    return run


def test_an_account_changes_as_the_clock_finishes_its_game(api, player, clock, meet):
    host = api.guest()
    event = open_event(host, make_event(host, player), clock)
    play_round(player, event, 50, finish=False)
    clock.shift(31 * 60)
    meet(run_events)
    assert host.get(f"/events/{event['id']}")["final"]


def test_an_account_changes_as_a_rival_asks_for_a_rematch(api, player, clock, meet):
    rival = api.guest()
    race = rival.post("/races", ROW)
    deal_rounds()
    join(player, race)
    close_event(rival, open_event(rival, race, clock), clock)
    meet(partial(rival.post, f"/events/{race['id']}/rematch"))


def test_an_account_changes_as_it_is_matched(api, player, clock, meet):
    for each in (player, api.guest(), api.guest()):
        each.post("/races/queue", ROW)
    clock.shift(matching.GATHER_FOR)
    meet(run_events)
    assert Event.objects.count() == 1


def test_an_account_changes_as_its_race_is_rated(api, player, clock, meet):
    racers = [player, api.guest(), api.guest()]
    race = quick_race(clock, *racers)
    for each in racers:
        play_round(each, race, 51)
    work()
    clock.shift(6 * 60)
    meet(run_events)
    assert racers[1].get(f"/players/{racers[1].id}/ratings")["results"][0]["races"] == 1


def test_an_account_changes_as_its_event_is_joined(api, player, meet):
    entrant, latecomer = api.guest(), api.guest()
    event = make_event(player, player, entrant)
    meet(partial(join, latecomer, event))
    assert latecomer.get(f"/events/{event['id']}")["host"]["id"] in (player.id, entrant.id)


@pytest.mark.parametrize("order", [1, -1], ids=["time first", "start first"])
def test_time_added_as_a_players_own_clock_starts_reaches_it(api, player, clock, order):
    entrant = api.guest()
    event = open_event(player, make_event(player, entrant, player_minutes=10), clock)
    add_time = partial(player.post, f"/events/{event['id']}/extend", {"minutes": 5})
    overlapping(*[add_time, partial(entrant.start, round_of(event))][::order])
    attempt = Attempt.objects.get()
    assert attempt.deadline - attempt.started_at == timedelta(minutes=15)

"""Each topic, with and without Redis. Sockets are on one web process, and requests on another."""

from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest

from tests.live.sockets import enter, move, open_race, shows, socket_to, waiting_race
from tests.live.web import NO_REFRESH, web_server
from tests.ops.steps import once_ranked, submit_a_result, todays
from tests.support.service import paused

pytestmark = pytest.mark.e2e


@pytest.fixture(scope="module", params=["embedded", "postgres"])
def league(request):
    return request.getfixturevalue(f"{request.param}_service")


@pytest.fixture(scope="module")
def web(league):
    with web_server(league, NO_REFRESH | {"api.live.broadcasts.RECHECK_SECONDS": 0.2}) as web:
        yield web
        assert web.log.read_text() == ""


@pytest.fixture
def socket(web):
    with socket_to(web) as socket:
        yield socket


@pytest.fixture
def guest(league):
    return league.api().guest


def ended(topic):
    return {"topic": topic, "code": "not_found"}


def test_a_race_is_followed_from_its_lobby_to_its_end(socket, guest):
    host, rival = guest(), guest()
    race = waiting_race(host)
    topic = f"events/{race['id']}"
    assert socket.subscribe(topic, host) == host.get(f"/{topic}/progress")
    rival.post("/events/join", {"code": race["code"]})
    socket.until(lambda state: state["entrants"] == 2)
    host.post(f"/{topic}/start")
    socket.until(lambda state: state["status"] == "open")
    attempt = move(rival, enter(rival, host.get(f"/{topic}")))
    assert socket.until(shows(rival, attempt)) == host.get(f"/{topic}/progress")
    host.post(f"/{topic}/end")
    assert socket.until(lambda state: state["final"])["status"] == "closed"


def test_an_event_opens_and_closes_by_the_clock_with_no_worker(league, socket, guest):
    host = guest()
    race = waiting_race(host)
    with league.database() as database, ExitStack() as stack:
        # Behind the league's back, so that no notice is sent.
        opens, closes = (datetime.now(UTC) + timedelta(seconds=n) for n in (1, 2))
        database.execute(
            f"UPDATE events_event SET opens_at = '{opens:%F %T.%f}',"
            f" closes_at = '{closes:%F %T.%f}' WHERE code = '{race['code']}'"
        )
        stack.enter_context(paused(league.child("verify")))  # while it cannot hold SQLite's lock
        database.commit()
        state = socket.subscribe(f"events/{race['id']}", host)
        while state["status"] != "closed":
            state = socket.until()
    assert datetime.fromisoformat(state["closes_at"]) == closes


def test_all_watchers_hear_and_one_who_leaves_does_not(web, socket, guest):
    host = guest()
    race = open_race(host)
    topic, attempt = f"events/{race['id']}", enter(host, race)
    with ExitStack() as stack:
        others = [stack.enter_context(socket_to(web)) for _ in range(5)]
        for each in [socket, *others]:
            each.subscribe(topic, host)
        socket.send(unsubscribe=topic)
        socket.subscribe("races/queue", host)
        attempt = move(host, attempt)
        assert len({str(each.until(shows(host, attempt))) for each in others}) == 1
    socket.send(subscribe="nothing")
    assert socket.until() == ended("nothing")


def test_a_state_is_not_sent_again_when_another_watcher_comes(web, socket, guest):
    owner = guest()
    topic = f"groups/{owner.post('/groups', {'name': 'Class'})['id']}"
    before = socket.subscribe(topic, owner)
    with socket_to(web) as second:
        assert second.subscribe(topic, owner) == before
    owner.call("PUT", f"/{topic}", {"name": "Club"})
    assert socket.until()["revision"] != before["revision"]


def test_each_player_hears_of_their_own_match(web, socket, guest):
    one, other, idle = guest(), guest(), guest()
    with socket_to(web) as bystander:
        nothing = {"topic": "races/queue", "event": None, "waiting": False}
        assert socket.subscribe("races/queue", one) == nothing
        for player in (one, other):
            player.post("/races/queue", {"ruleset": "all-in-a-row-line"})
        race = socket.until(lambda state: state["event"])["event"]
        assert race == one.get("/races/queue")["event"]
        assert bystander.subscribe("races/queue", idle) == nothing


def test_a_ranked_result_changes_its_status_its_board_and_the_standings(league, web, socket):
    topics = [f"challenges/{todays(league.api())['id']}", "standings"]
    with socket_to(web) as board, socket_to(web) as standings:
        first = [board.subscribe(topics[0]), standings.subscribe(topics[1])]
        with paused(league.child("verify")):
            player, result = submit_a_result(league.api())
            topic = f"submissions/{result['id']}"
            assert socket.subscribe(topic, player) == {"topic": topic, "status": "pending"}
        assert socket.until() == {"topic": topic, "status": "verified"}
        once_ranked(player, result)
        for watcher, before in zip((board, standings), first, strict=True):
            assert watcher.until()["revision"] != before["revision"]


def test_a_removal_a_sign_out_and_a_ban_each_end_a_subscription(league, web, socket, guest):
    host, removed, signed_out, banned = players = [guest() for _ in range(4)]
    topic = f"events/{waiting_race(*players)['id']}"
    socket.subscribe(topic, host)

    def ban():
        with league.database() as database:
            database.execute(f"UPDATE players_player SET is_banned = true WHERE id = {banned.id}")
            database.commit()

    for player, exclude in (
        (removed, lambda: host.delete(f"/{topic}/entrants/{removed.id}")),
        (signed_out, lambda: signed_out.delete("/me/tokens/current")),
        (banned, ban),
    ):
        with socket_to(web) as theirs:
            assert "progress" in theirs.subscribe(topic, player)
            exclude()
            assert theirs.until(lambda message: "code" in message) == ended(topic)
            assert theirs.subscribe(topic, player)["code"] == "not_found"
    host.post(f"/{topic}/cancel")
    socket.until(lambda state: state["status"] == "cancelled")


def test_a_subscription_ends_with_its_subject(socket, guest):
    owner = guest()
    topic = f"groups/{owner.post('/groups', {'name': 'Class'})['id']}"
    socket.subscribe(topic, owner)
    owner.delete(f"/{topic}")
    assert socket.until() == ended(topic)


def test_a_lost_notice_is_made_up_for(embedded_service):
    owner = embedded_service.api().guest()
    group = owner.post("/groups", {"name": "Unheard of"})
    with (
        web_server(embedded_service, {"api.live.broadcasts.REFRESH_SECONDS": 0.2}) as web,
        socket_to(web) as socket,
        embedded_service.database() as database,
    ):
        before = socket.subscribe(f"groups/{group['id']}", owner)
        database.execute("UPDATE players_group SET name = 'Heard' WHERE name = 'Unheard of'")
        database.commit()
        assert socket.until() != before

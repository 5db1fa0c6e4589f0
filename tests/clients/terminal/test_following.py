import json
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from clients.terminal.following import LiveEvent, following
from clients.terminal.server import Server
from tests.support.servers import wait_for


@pytest.fixture
def league():
    """It has no socket, gives its `state` on every route, and hangs up while `is_down`."""
    league = SimpleNamespace(state={"revision": "1"}, is_down=False, keys=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if not league.is_down:
                self.send_response(200)
                self.end_headers()
                self.wfile.write(json.dumps(league.state).encode())

        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            league.keys.append(self.headers["Idempotency-Key"])
            self.do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        league.server = Server(f"127.0.0.1:{http.server_port}")
        yield league
        http.shutdown()


def test_without_a_socket_it_polls_and_outlasts_an_outage(league):
    with following(league.server, "events/1", "/events/1/progress") as follower:
        league.is_down = True
        wait_for(lambda: follower.is_offline)
        league.state, league.is_down = {"revision": "2"}, False
        wait_for(lambda: not follower.is_offline)
        assert follower.state == {"revision": "2"}


def test_a_request_with_no_answer_is_sent_again_under_the_same_key(league):
    league.is_down = True
    league.server.on_outage = lambda: setattr(league, "is_down", False)
    assert league.server.post("/races") == league.server.post("/races") == league.state
    lost, repeated, another = league.keys
    assert lost == repeated != another


def test_time_runs_out_by_the_servers_clock_with_no_notice(league, clock):
    def at(seconds):
        return (datetime(2001, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)).isoformat()

    league.state |= {"now": at(0), "opens_at": at(0), "closes_at": at(600)}
    league.state |= {"me": {"closes_at": at(60)}}
    clock.move_to(datetime(2030, 1, 1, tzinfo=UTC), tick=False)
    with following(league.server, "events/1", "/events/1/progress") as follower:
        live = LiveEvent(league.server, "/events/1", follower)
        clock.shift(59)
        assert (live.time_until(at(60)), live.my_time_is_up) == (timedelta(seconds=1), False)
        clock.shift(1)
        league.state |= {"now": at(60)}
        wait_for(lambda: live.keep_up() or live.my_time_is_up)


@pytest.mark.e2e
def test_changes_come_by_the_socket_with_no_polling(embedded_service, monkeypatch):
    host, server = embedded_service.api().guest(), Server(embedded_service.url)
    race = host.post("/races", {"ruleset": "all-in-a-row"})
    server.token = host.player["token"]
    monkeypatch.setattr(server, "get_once", lambda path: {"entrants": "polled"})
    with following(server, f"events/{race['id']}", f"/events/{race['id']}/progress") as follower:
        embedded_service.api().guest().post("/events/join", {"code": race["code"]})
        assert wait_for(lambda: follower.state["entrants"] == 2)

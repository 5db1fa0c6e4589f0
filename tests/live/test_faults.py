"""Watchers while a process, Redis or Postgres goes away, and under a WSGI server."""

import signal
from contextlib import ExitStack

import psutil
import pytest
import redis
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus

from tests.live.sockets import enter, move, open_race, shows, socket_to
from tests.live.web import web_server
from tests.support.fixtures import running_service
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    with ExitStack() as stack:
        yield running_service("postgres", tmp_path_factory.mktemp("faults"), stack)


class Racer:
    def __init__(self, service):
        self.player = service.api().guest()
        race = open_race(self.player)
        self.topic, self.attempt = f"events/{race['id']}", enter(self.player, race)

    def move(self):
        """A condition that a state meets once it shows this move."""
        self.attempt = move(self.player, self.attempt)
        return shows(self.player, self.attempt)


@pytest.fixture(scope="module")
def racer(league):
    return Racer(league)


def test_a_watcher_whose_web_process_is_killed_comes_back_to_the_whole_state(service):
    racer = Racer(service)
    with web_server(service) as web, ExitStack() as stack:
        socket = stack.enter_context(socket_to(web))
        socket.subscribe(racer.topic, racer.player)
        psutil.Process(web.process.pid).children()[0].kill()
        with pytest.raises(ConnectionClosed):
            socket.until(lambda message: False)
        shows_the_missed_move = racer.move()
        socket = wait_for(
            lambda: stack.enter_context(socket_to(web)),
            ignoring=(OSError, InvalidHandshake, ConnectionClosed),
        )
        assert shows_the_missed_move(socket.subscribe(racer.topic, racer.player))
        socket.until(racer.move())


@pytest.mark.parametrize(("fail", "mend"), [("stop", "start"), ("freeze", "thaw")])
def test_moves_are_heard_while_redis_is_away_and_after(league, racer, fail, mend):
    with web_server(league) as web, socket_to(web) as socket:
        socket.subscribe(racer.topic, racer.player)
        socket.until(racer.move())
        getattr(league.redis, fail)()
        try:
            for _ in range(2):
                socket.until(racer.move())
        finally:
            getattr(league.redis, mend)()
        for _ in range(3):
            socket.until(racer.move())
        with redis.Redis.from_url(league.redis.url) as client:
            wait_for(client.pubsub_channels)
        socket.until(racer.move())


def test_a_subscription_outlasts_postgres_and_a_new_one_is_told_to_try_again(league, racer):
    with web_server(league) as web, socket_to(web) as socket:
        socket.subscribe(racer.topic, racer.player)
        league.postgres.stop()
        try:
            with socket_to(web) as late, pytest.raises(ConnectionClosed) as closed:
                late.subscribe(racer.topic, racer.player)
            wait_for(lambda: "The database is unavailable" in web.log.read_text())
        finally:
            league.postgres.start()
        assert closed.value.rcvd.code == 1013
        league.wait_until_ready()
        socket.until(racer.move())


def test_a_server_that_stops_closes_its_sockets_and_need_not_be_killed(embedded_service):
    with web_server(embedded_service) as web, socket_to(web) as socket:
        socket.subscribe("standings")
        web.process.send_signal(signal.SIGTERM)
        with pytest.raises(ConnectionClosed):
            socket.until(lambda message: False)
        assert web.process.wait(60) == 0
        assert web.log.read_text() == ""


def test_under_wsgi_there_is_play_but_no_socket(embedded_service):
    command = ["-m", "granian", "--interface", "wsgi", "--blocking-threads", "2"]
    with web_server(embedded_service, command=[*command, "config.wsgi:application"]) as web:
        racer = Racer(web)
        assert racer.move()(racer.player.get(f"/{racer.topic}/progress"))
        assert web.api().get("/live", expect=400)["code"] == "websocket_required"
        with pytest.raises(InvalidStatus, match="400"), socket_to(web):
            pass

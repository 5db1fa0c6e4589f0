"""A client for the socket, and events on a real service."""

import json
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.servers import wait_for

SECONDS = 60


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def subscribe(self, topic, player=None):
        """The first answer."""
        self.send(subscribe=topic, **({"token": player.player["token"]} if player else {}))
        return self.until(lambda message: message["topic"] == topic)

    def until(self, condition=bool):
        """The next message that meets the condition, heartbeats aside."""
        deadline = time.monotonic() + SECONDS
        while True:
            message = json.loads(self.connection.recv(deadline - time.monotonic()))
            if "heartbeat" not in message and condition(message):
                return message


@contextmanager
def socket_to(service, path="/api/v1/live", **options):
    url = f"ws://127.0.0.1:{service.port}{getattr(service, 'path', '')}{path}"
    with connect(url, proxy=None, open_timeout=SECONDS, **options) as connection:
        yield Socket(connection)


def waiting_race(host, *rivals):
    race = host.post("/races", {"ruleset": "accordion"}, expect=201)
    for rival in rivals:
        rival.post("/events/join", {"code": race["code"]})
    wait_for(lambda: host.get(f"/events/{race['id']}")["status"] == "waiting", seconds=300)
    return race


def open_race(host, *rivals):
    path = f"/events/{waiting_race(host, *rivals)['id']}"
    host.post(f"{path}/start")
    wait_for(lambda: host.get(path)["status"] == "open")
    return host.get(path)


def enter(player, race):
    return player.post(f"/challenges/{race['rounds'][0]['challenge']}/attempts", expect=201)


def move(player, attempt):
    return player.play(attempt, attempt["legal_moves"][:1])


def shows(player, attempt):
    """A condition: the state has this game's score."""
    game = (player.player["id"], attempt["score"])
    return lambda state: game in [(row["player"]["id"], row["score"]) for row in state["progress"]]

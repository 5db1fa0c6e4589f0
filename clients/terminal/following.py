"""Keeping up with the server: by its socket, and by polling while there is none."""

import json
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from clients.terminal.server import Json, Refused, Server, Unreachable

POLL_SECONDS = 1
POLLS_BEFORE_RECONNECTING = 10
REFETCH_SECONDS = 0.5  # at the least, since a large event changes many times a second
ROWS_SHOWN = 10

logging.getLogger("websockets").addHandler(logging.NullHandler())  # or it writes over the table


class Follower(threading.Thread):
    """`state` is the latest of a topic. `path` is the route that gives the same."""

    def __init__(self, server: Server, topic: str, path: str) -> None:
        super().__init__(daemon=True)
        self._server, self._topic, self._path = server, topic, path
        self.state = server.get(path)
        self.refusal: Refused | None = None
        self.is_offline = False
        self.stopped = threading.Event()

    def run(self) -> None:
        while not self.stopped.is_set():
            with suppress(OSError, ValueError, WebSocketException):
                self._listen()
            for _ in range(POLLS_BEFORE_RECONNECTING):
                if not self.stopped.is_set():
                    self._poll()
                    self.stopped.wait(POLL_SECONDS)

    def _listen(self) -> None:
        url = f"ws{self._server.url[len('http') :]}/api/v1/live"
        with connect(url, open_timeout=3, ping_interval=5, ping_timeout=5) as socket:
            socket.send(json.dumps({"subscribe": self._topic, "token": self._server.token}))
            while not self.stopped.is_set():
                with suppress(TimeoutError):
                    message = json.loads(socket.recv(timeout=POLL_SECONDS))
                    if "code" in message:  # a poll then gets the reason in words
                        return
                    if message.get("topic") == self._topic:
                        self.state, self.is_offline = message, False

    def _poll(self) -> None:
        try:
            self.state, self.is_offline = self._server.get_once(self._path), False
        except Unreachable:
            self.is_offline = True
        except Refused as refusal:
            if refusal.code in ("not_found", "invalid_token", "not_authenticated"):
                self.refusal = refusal
                self.stopped.set()


@contextmanager
def following(server: Server, topic: str, path: str) -> Iterator[Follower]:
    follower = Follower(server, topic, path)
    follower.start()
    try:
        yield follower
    finally:
        follower.stopped.set()


class LiveEvent:
    """An event and its board, fetched again when they change, and the server's clock."""

    event: Json
    board: Json

    def __init__(self, server: Server, path: str, progress: Follower) -> None:
        self._server, self._path, self.progress = server, path, progress
        self.fetch()

    def fetch(self, *, once: bool = False) -> None:
        get = self._server.get_once if once else self._server.get
        self._fetched_at, revision = time.monotonic(), self.progress.state["revision"]
        event = get(self._path)
        # Behind by the reply's journey, so nothing is ever taken to be due before it is.
        self._clock_offset = datetime.fromisoformat(event["now"]) - datetime.now(UTC)
        self.board = get(f"{self._path}/leaderboard?limit={ROWS_SHOWN}")
        self.event, self._revision = event, revision

    def keep_up(self) -> None:
        """Cheap while nothing has changed. It never waits for a league that is down."""
        if time.monotonic() - self._fetched_at < REFETCH_SECONDS or self.progress.is_offline:
            return
        if self.progress.state["revision"] != self._revision or self._a_time_has_passed():
            with suppress(Unreachable, Refused):
                self.fetch(once=True)

    @property
    def my_time_is_up(self) -> bool:
        """As the server said it, since the host may have added time."""
        ends = (self.event["me"] or self.event)["closes_at"]
        return bool(ends) and datetime.fromisoformat(ends) <= datetime.fromisoformat(
            self.event["now"]
        )

    def time_until(self, moment: str) -> timedelta:
        return datetime.fromisoformat(moment) - datetime.now(UTC) - self._clock_offset

    def _a_time_has_passed(self) -> bool:
        event, fetched = self.event, self.time_until(self.event["now"])
        moments = event["opens_at"], event["closes_at"], event["me"] and event["me"]["closes_at"]
        return any(fetched < self.time_until(each) <= timedelta(0) for each in moments if each)

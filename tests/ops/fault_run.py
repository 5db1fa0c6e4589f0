"""Break a real league while players submit, then check that every acknowledged result ranks once.

The tests run it briefly, and benchmarks/faults.py at length. It talks to loopback alone, and is
bounded in results and in time.
"""

import json
import signal
import subprocess
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from ipaddress import IPv4Address
from itertools import count
from threading import Event
from typing import NamedTuple

import httpx
import psutil
from websockets.exceptions import WebSocketException

from tests.live.sockets import socket_to
from tests.ops.steps import first_moves, is_running
from tests.support.api import PREFIX, Api
from tests.support.servers import wait_for

# Rate limits stay on, since they lean on Redis. Each guest sends from an address of its own.
SETTINGS = {"PATIENCE_PROXIES": 1, "PATIENCE_WEB_WORKERS": 2}
FIRST_ADDRESS = IPv4Address("127.1.0.0")
CLIENTS, SOCKETS = 4, 20
MAX_RESULTS, MAX_SECONDS = 100_000, 3600
NO_REPLY = 0
ROUNDS = ["all-in-a-row"] * 2
ENTRANTS = 900  # in one event, which may have 1,000


@dataclass
class Episode:
    """One fault, from when it strikes until a new result has been ranked."""

    name: str
    requests: list[tuple[int, float]] = field(default_factory=list)  # status and seconds
    recovery_seconds: float = 0

    @property
    def failures(self):
        return Counter(status for status, _ in self.requests if not 200 <= status < 300)


class Result(NamedTuple):
    player: dict
    challenge: str
    id: int
    score: int


@dataclass
class RunningEvent:
    host: Api
    path: str
    code: str
    rounds: list[str]
    scores: dict = field(default_factory=dict)  # for each entrant, as acknowledged in each round


def _open_event(api):
    host = api.guest()
    form = {"name": "Faults", "rulesets": ROUNDS, "minutes": 120, "tie_break": "none"}
    path = f"/events/{host.post('/events', form)['id']}"
    wait_for(lambda: host.get(path)["status"] == "waiting", seconds=300, pause=0.1)
    host.post(f"{path}/start")
    return host, path


class Load:
    """Guests who submit to each open daily, retrying as told, while others watch by socket.

    One in four also plays a daily at the table and reads its board, and one in four an event.
    """

    def __init__(self, service, events):
        self.service = service
        self.acknowledged = []
        self.episode = Episode("no fault")
        self.messages = 0
        challenges = service.api().get("/challenges")["results"]
        self.games = {each["id"]: first_moves(each) for each in challenges if each["deck"]}
        self.events = []
        for host, path in [_open_event(service.api()) for _ in range(events)]:
            wait_for(lambda: host.get(path)["status"] == "open", pause=0.1)  # noqa: B023
            event = host.get(path)
            rounds = [each["challenge"] for each in event["rounds"]]
            self.events.append(RunningEvent(host, path, event["code"], rounds))
        self._guests = count()
        self._leaving = Event()
        self._deadline = time.monotonic() + MAX_SECONDS

    def __enter__(self):
        self._pool = ThreadPoolExecutor(CLIENTS + SOCKETS)
        self._clients = [self._pool.submit(self._client) for _ in range(CLIENTS)]
        self._watchers = [self._pool.submit(self._watch, number) for number in range(SOCKETS)]
        return self

    def __exit__(self, failure, *_):
        """The events end under the watchers' eyes, and each of them must hear of it."""
        self._leaving.set()
        try:
            if not failure:
                for client in self._clients:
                    client.result()
                for event in self.events:
                    event.host.post(f"{event.path}/end")
                for watcher in self._watchers:
                    watcher.result(timeout=180)
        finally:
            self._deadline = 0
            self._pool.shutdown()

    def wait_until(self, condition, seconds=180):
        return wait_for(lambda: self._raise_what_clients_raised() or condition(), seconds)

    def wait_for_results(self, more):
        goal = len(self.acknowledged) + more
        self.wait_until(lambda: len(self.acknowledged) >= goal, seconds=180 + max(more, 0) / 5)

    def wait_for_a_new_rank(self):
        newest = len(self.acknowledged) + CLIENTS  # whatever was under way is not new

        def a_daily():
            return next((r for r in self.acknowledged[newest:] if r.challenge in self.games), None)

        result = self.wait_until(a_daily)
        reader = Api(self.service.http, result.player)

        def has_rank():
            time.sleep(0.1)  # within the player's rate limit
            with suppress(httpx.TransportError):
                return reader.send("GET", f"/submissions/{result.id}").json().get("rank")

        self.wait_until(has_rank)

    def _raise_what_clients_raised(self):
        for client in (*self._clients, *self._watchers):
            if client.done():
                client.result()

    def _watch(self, number):
        """Follow an event, a daily and the standings until the event is final."""
        event, dailies = self.events[number % len(self.events)], list(self.games)
        topics = ["standings", f"challenges/{dailies[number % len(dailies)]}", event.path[1:]]
        while time.monotonic() < self._deadline:
            with suppress(OSError, WebSocketException), socket_to(self.service) as socket:
                for topic in topics:
                    socket.send(subscribe=topic, token=event.host.player["token"])
                while time.monotonic() < self._deadline:
                    with suppress(TimeoutError):
                        message = json.loads(socket.connection.recv(timeout=1))
                        assert "code" not in message, message
                        self.messages += 1
                        if message.get("final"):
                            return
            time.sleep(1)

    def _client(self):
        # Not `Api`: checking every reply against the OpenAPI document would halve the load.
        with closing(HTTPConnection("127.0.0.1", self.service.port, timeout=60)) as connection:
            while not self._leaving.is_set():
                number = next(self._guests)
                self._visit(connection, number)

    def _visit(self, connection, number):
        headers = {"Content-Type": "application/json"}
        headers["X-Forwarded-For"] = str(FIRST_ADDRESS + number)

        def send(path, body=None):
            return self._insist(connection, path, body, headers)

        def acknowledge(challenge, result):
            self.acknowledged.append(Result(guest, challenge, result["id"], result["score"]))

        guest = send("/players", {})
        headers["Authorization"] = f"Bearer {guest['token']}"
        turn, part = divmod(number, 4)
        for index, (challenge, game) in enumerate(self.games.items()):
            path, moves = f"/challenges/{challenge}", game[: 1 + number % 5]
            if at_the_table := part == 0 and index == turn % len(self.games):
                attempt = send(f"{path}/attempts", {})
                send(f"/attempts/{attempt['id']}/moves", {"version": 0, "move": moves[0]})
            acknowledge(challenge, send(f"{path}/submissions", {"moves": moves}))
            if at_the_table:
                send(f"{path}/leaderboard")
        if part == 2 and turn < ENTRANTS * len(self.events):
            event = self.events[turn // ENTRANTS]
            send("/events/join", {"code": event.code})
            scores = event.scores[guest["id"]] = []
            for challenge in event.rounds:
                attempt = send(f"/challenges/{challenge}/attempts", {})
                path = f"/attempts/{attempt['id']}"
                for _ in range(1 + turn % 3):
                    for move in attempt["legal_moves"][:1]:
                        attempt = send(
                            f"{path}/moves", {"version": attempt["version"], "move": move}
                        )
                scores.append(attempt["score"])
                if turn % 5 or challenge != event.rounds[-1]:  # else the event's end finishes it
                    acknowledge(challenge, send(f"{path}/finish", {"version": attempt["version"]}))

    def _insist(self, connection, path, body, headers):
        method, payload = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        while time.monotonic() < self._deadline:
            began = time.monotonic()
            try:
                connection.request(method, PREFIX + path, payload, headers)
                response = connection.getresponse()
                content = response.read()
            except (OSError, HTTPException):
                connection.close()
                self.episode.requests.append((NO_REPLY, 0))
            else:
                self.episode.requests.append((response.status, time.monotonic() - began))
                if response.status != 503:
                    assert response.status < 300, f"{path}: {response.status} {content}"
                    return json.loads(content)
                assert response.headers["Content-Type"] == "application/problem+json"
            time.sleep(0.1)
        raise TimeoutError(f"{method} {path}")


# Each fault lasts while its block runs.


@contextmanager
def no_fault(service):
    yield


@contextmanager
def verify_worker_killed(service):
    """In the middle of a task: it is stopped, again and again, until it is caught with a lease."""
    worker = service.child("verify")
    with service.database() as database:

        def caught_at_work():
            worker.resume()
            time.sleep(0.02)
            worker.suspend()
            leased = "SELECT 1 FROM leaderboards_submission WHERE status = 'pending' AND tries > 0"
            return database.execute(leased).fetchall()

        try:
            wait_for(caught_at_work)
        finally:
            worker.kill()
    yield


@contextmanager
def web_process_killed(service):
    wait_for(service.child("web").children)[0].kill()
    yield


@contextmanager
def redis_stopped(service):
    service.redis.stop()
    yield
    service.redis.start()


@contextmanager
def redis_frozen(service):
    service.redis.freeze()
    yield
    service.redis.thaw()


@contextmanager
def redis_emptied(service):
    service.redis.empty()
    yield


@contextmanager
def postgres_stopped(service):
    service.postgres.stop()
    yield
    service.postgres.start()


@contextmanager
def disk_full(service):
    """No process that writes the database may write past a file's first block.

    That needs no privileges, as a small file system would. Postgres ends itself when it cannot
    write its log, as on a full disk, so it is started again.
    """
    head = psutil.Process((service.postgres or service).process.pid)
    _limit_file_size(head, 4096)
    yield
    _limit_file_size(head, "unlimited")
    if service.postgres:
        service.postgres.stop()
        service.postgres.start()


def _limit_file_size(head, size):
    """As their owner, which for Postgres may be another user. New children inherit the limit."""

    def limit(process):
        command = ["prlimit", f"--pid={process.pid}", f"--fsize={size}:"]
        done = subprocess.run(command, user=owner, capture_output=True, text=True)
        assert done.returncode == 0 or not is_running(process), done.stderr

    with suppress(psutil.NoSuchProcess):
        owner = head.uids().real
        limit(head)
        for child in head.children(recursive=True):
            limit(child)


@contextmanager
def everything_killed(service):
    family = psutil.Process(service.process.pid).children(recursive=True)
    service.stop(signal.SIGKILL)
    wait_for(lambda: not any(map(is_running, family)))
    yield
    service.start()


# Each fault, and whether it lasts until it is mended.
FAULTS = {
    "postgres": {
        no_fault: True,
        redis_stopped: True,
        redis_frozen: True,
        redis_emptied: False,
        postgres_stopped: True,
        disk_full: True,
        verify_worker_killed: False,
        web_process_killed: False,
    },
    "embedded": {
        no_fault: True,
        disk_full: True,
        everything_killed: False,
        verify_worker_killed: False,
    },
}


def fault_run(service, *, results, rounds, outage_seconds):
    """The episodes, and the load. Raises if any is lost, doubled or misranked."""
    episodes = []
    faults = FAULTS["postgres" if service.postgres else "embedded"]
    with Load(service, events=1 + results // 20_000) as load:
        for fault, lasts in [*faults.items()] * rounds:
            load.wait_for_results(20)
            episodes.append(_suffer(load, fault, outage_seconds if lasts else 0))
        load.wait_for_results(results - len(load.acknowledged))
    _audit(load)
    return episodes, load


def _suffer(load, fault, seconds):
    load.episode = episode = Episode(fault.__name__.replace("_", " "))
    try:
        with fault(load.service):
            time.sleep(seconds)
            enough = len(episode.requests) + 20
            load.wait_until(lambda: not seconds or len(episode.requests) >= enough)
            mended = time.monotonic()
        load.wait_for_a_new_rank()
    except (AssertionError, TimeoutError) as error:
        error.add_note(f"After {episode.name}:\n{load.service.log.read_text()[-4000:]}")
        raise
    episode.recovery_seconds = time.monotonic() - mended
    load.episode = Episode("between faults")
    return episode


def _audit(load):
    service, by_challenge = load.service, defaultdict(dict)
    with service.database() as database:
        pending = "SELECT 1 FROM leaderboards_submission WHERE status = 'pending' LIMIT 1"
        wait_for(lambda: not database.execute(pending).fetchall(), seconds=180)
    for result in load.acknowledged:
        by_challenge[result.challenge][result.player["id"]] = result

    for challenge in load.games:
        rows = _rows(service.api(), f"/challenges/{challenge}/leaderboard")
        scores = {player: [result.score] for player, result in by_challenge[challenge].items()}
        listed = [(row["player"]["id"], [row["score"]], row["rank"]) for row in rows]
        assert sorted(listed) == _ranked(scores)
    for event in load.events:
        rows = _rows(event.host, f"{event.path}/leaderboard")
        listed = [(row["player"]["id"], row["scores"], row["rank"]) for row in rows]
        assert sorted(listed) == _ranked(event.scores)
        for number, challenge in enumerate(event.rounds):
            counted = {(row["player"]["id"], row["submissions"][number]) for row in rows}
            assert {(player, r.id) for player, r in by_challenge[challenge].items()} <= counted
    assert "No differences" in service.manage("rebuild_boards", "--check")


def _ranked(scores):
    """Each player, their scores, and the rank that the total gives."""
    totals = Counter(map(sum, scores.values()))
    ranks = {total: 1 + sum(n for other, n in totals.items() if other < total) for total in totals}
    return sorted((player, each, ranks[sum(each)]) for player, each in scores.items())


def _rows(api, path):
    rows, page = [], f"{path}?limit=200"
    while page:
        board = api.get(page)
        rows += board["results"]
        page = board["next"]
    return rows

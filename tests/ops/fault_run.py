"""Break a real league while players submit, then check that every acknowledged result ranks once.

The tests run it briefly, and benchmarks/faults.py at length. It talks to loopback alone, and is
bounded in results and in time.
"""

import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from threading import Event

import httpx

from tests.ops.steps import first_moves
from tests.support.api import Api
from tests.support.servers import wait_for

# Rate limits stay on, since they lean on Redis. Each guest sends from an address of its own.
SETTINGS = {"PATIENCE_PROXIES": 1, "PATIENCE_WEB_WORKERS": 2}
CLIENTS = 4
MAX_RESULTS, MAX_SECONDS = 100_000, 3600
NO_REPLY = 0


@dataclass
class Episode:
    """One fault, from when it strikes until a new result has been ranked."""

    name: str
    requests: list[tuple[int, float]] = field(default_factory=list)  # status and seconds
    recovery_seconds: float = 0

    @property
    def failures(self):
        return Counter(status for status, _ in self.requests if not 200 <= status < 300)


class Load:
    """Guests who play a move, submit to each open ruleset and read the board, retrying as told."""

    def __init__(self, service):
        self.service = service
        self.acknowledged = []
        self.episode = Episode("no fault")
        challenges = service.api().get("/challenges")["results"]
        self._games = {each["id"]: first_moves(each) for each in challenges if each["deck"]}
        self._guests = count()
        self._leaving = Event()
        self._deadline = time.monotonic() + MAX_SECONDS

    def __enter__(self):
        self._pool = ThreadPoolExecutor(CLIENTS)
        self._clients = [self._pool.submit(self._client) for _ in range(CLIENTS)]
        return self

    def __exit__(self, failure, *_):
        if failure:
            self._deadline = 0
        self._leaving.set()
        self._pool.shutdown()
        if not failure:
            self._raise_what_clients_raised()

    def wait_until(self, condition, seconds=180):
        return wait_for(lambda: self._raise_what_clients_raised() or condition(), seconds)

    def wait_for_results(self, more):
        goal = len(self.acknowledged) + more
        self.wait_until(lambda: len(self.acknowledged) >= goal, seconds=180 + max(more, 0) / 5)

    def wait_for_a_new_rank(self):
        newest = len(self.acknowledged) + CLIENTS  # whatever was under way is not new
        self.wait_for_results(CLIENTS + 1)
        player, _, result = self.acknowledged[newest]
        reader = Api(self.service.http, player)

        def has_rank():
            time.sleep(0.1)  # within the player's rate limit
            with suppress(httpx.TransportError):
                return reader.send("GET", f"/submissions/{result['id']}").json().get("rank")

        self.wait_until(has_rank)

    def _raise_what_clients_raised(self):
        for client in self._clients:
            if client.done():
                client.result()

    def _client(self):
        with httpx.Client(base_url=self.service.url, timeout=60, trust_env=False) as http:
            while not self._leaving.is_set() and len(self.acknowledged) < MAX_RESULTS:
                number = next(self._guests)
                http.headers["X-Forwarded-For"] = f"127.1.{number // 256}.{number % 256}"
                self._visit(Api(http), number)

    def _visit(self, guest, number):
        guest.player = self._insist(guest, "POST", "/players", {})
        for index, (challenge, game) in enumerate(self._games.items()):
            path, moves = f"/challenges/{challenge}", game[: 1 + number % 5]
            if index == number % len(self._games):
                attempt = self._insist(guest, "POST", f"{path}/attempts")
                move = {"version": 0, "move": moves[0]}
                self._insist(guest, "POST", f"/attempts/{attempt['id']}/moves", move)
            result = self._insist(guest, "POST", f"{path}/submissions", {"moves": moves})
            self.acknowledged.append((guest.player, challenge, result))
        self._insist(guest, "GET", f"{path}/leaderboard")

    def _insist(self, api, method, path, body=None):
        while time.monotonic() < self._deadline:
            try:
                response = api.send(method, path, body)  # it checks that errors are problem+json
            except httpx.TransportError:
                self.episode.requests.append((NO_REPLY, 0))
            else:
                status = response.status_code
                self.episode.requests.append((status, response.elapsed.total_seconds()))
                if status != 503:
                    assert response.is_success, response.text
                    return response.json()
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
    wait_for(service.child("granian").children)[0].kill()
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
def everything_killed(service):
    service.stop(signal.SIGKILL)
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
        verify_worker_killed: False,
        web_process_killed: False,
    },
    "embedded": {no_fault: True, everything_killed: False, verify_worker_killed: False},
}


def fault_run(service, *, results, rounds, outage_seconds):
    """The episodes and the number of results. Raises if any is lost, doubled or misranked."""
    episodes = []
    faults = FAULTS["postgres" if service.postgres else "embedded"]
    with Load(service) as load:
        for fault, lasts in [*faults.items()] * rounds:
            load.wait_for_results(20)
            episodes.append(_suffer(load, fault, outage_seconds if lasts else 0))
        load.wait_for_results(results - len(load.acknowledged))
    _audit(service, load.acknowledged)
    return episodes, len(load.acknowledged)


def _suffer(load, fault, seconds):
    load.episode = episode = Episode(fault.__name__.replace("_", " "))
    with fault(load.service):
        time.sleep(seconds)
        enough = len(episode.requests) + 20
        load.wait_until(lambda: not seconds or len(episode.requests) >= enough)
        mended = time.monotonic()
    try:
        load.wait_for_a_new_rank()
    except TimeoutError as error:
        error.add_note(f"After {episode.name}:\n{load.service.log.read_text()[-4000:]}")
        raise
    episode.recovery_seconds = time.monotonic() - mended
    load.episode = Episode("between faults")
    return episode


def _audit(service, acknowledged):
    with service.database() as database:
        pending = "SELECT 1 FROM leaderboards_submission WHERE status = 'pending' LIMIT 1"
        wait_for(lambda: not database.execute(pending).fetchall(), seconds=180)
    for challenge in {challenge for _, challenge, _ in acknowledged}:
        scores = [
            (player["id"], result["score"])
            for player, entered, result in acknowledged
            if entered == challenge
        ]
        histogram = Counter(score for _, score in scores)
        ranks = {
            score: 1 + sum(players for other, players in histogram.items() if other < score)
            for score in histogram
        }
        expected = [(player, score, ranks[score]) for player, score in scores]
        assert sorted(_board(service, challenge)) == sorted(expected)
    assert "No differences" in service.manage("rebuild_boards", "--check")


def _board(service, challenge):
    api, page = service.api(), f"/challenges/{challenge}/leaderboard?limit=200"
    while page:
        board = api.get(page)
        yield from ((row["player"]["id"], row["score"], row["rank"]) for row in board["results"])
        page = board["next"]

"""Push and the ASGI front: python -m benchmarks.live [PART...]. Needs wrk, Postgres and Redis."""

import asyncio
import json
import random
import socket
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager
from typing import Any

import click
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.league import token_of
from benchmarks.load import Call, Connection, by_ratio, requests_a_second
from ops import open_files
from tests.live.sockets import enter, waiting_race
from tests.ops.processes import started
from tests.ops.steps import todays
from tests.support.servers import Postgres, Redis, free_port, wait_for
from tests.support.service import Service, paused

RACERS = 8
MOVE_SECONDS = 2
CHANGES = 8
ROUNDS = 5
LOAD_SECONDS = 3
GAMES = 200
STALLED = 200
SAMPLES = 100

# A private event that every watcher has entered, since that costs the most to check.
_FILL = """
from benchmarks import population
from events import hosting
from leaderboards.ranking import events, locks
population.add_players({players})
population.add_results(Challenge.objects.get(slug="{board}"), {players})
Screening.objects.update_or_create(pk=1, defaults=dict(done_up_to=Submission.objects.count()))
players = list(Player.objects.order_by("pk"))
event = hosting.create_event("Final", host=players[0], rulesets=("accordion",), minutes=60)
with locks.locked_event(event.pk) as event:
    for player in players:
        events.add_entrant(event, player.pk)
population.settle()
print(event.pk)
"""


@contextmanager
def _service(*, postgres: bool, processes: int) -> Iterator[Service]:
    with ExitStack() as stack:
        folder, servers = stack.enter_context(tempfile.TemporaryDirectory()), []
        if postgres:
            counting = Postgres(options=["shared_preload_libraries=pg_stat_statements"])
            servers = [stack.enter_context(counting), stack.enter_context(Redis())]
        settings = {"PATIENCE_THROTTLE": "off", "PATIENCE_WEB_WORKERS": processes}
        yield stack.enter_context(Service(folder, *servers, **settings))


async def _subscribe(stack: AsyncExitStack, port: int, topic: str, token: str) -> ClientConnection:
    url = f"ws://127.0.0.1:{port}/api/v1/live"
    opening = connect(url, proxy=None, ping_interval=None, open_timeout=60, max_queue=None)
    connection = await stack.enter_async_context(opening)
    await connection.send(json.dumps({"subscribe": topic, "token": token}))
    if "code" in (answer := json.loads(await connection.recv())):
        raise RuntimeError(answer)
    return connection


def _cpu_seconds(service: Service) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in service.child("web").children())


def races(count: int, seconds: int) -> None:
    """From sending a move until it is on each rival's socket."""
    for name, postgres, processes in (("Embedded", False, 1), ("Postgres and Redis", True, 2)):
        with _service(postgres=postgres, processes=processes) as service:
            racers = _start_racing(service, count)
            before = _cpu_seconds(service)
            delays = asyncio.run(_race(service.port, racers, seconds // MOVE_SECONDS))
            cpu = (_cpu_seconds(service) - before) / (len(delays) / (RACERS - 1))
        cuts = statistics.quantiles(delays, n=100)
        click.echo(
            f"{name:20} median {1000 * cuts[49]:.0f} ms, 99th percentile {1000 * cuts[98]:.0f} ms,"
            f" of {len(delays):,}; {1000 * cpu:.1f} ms of web CPU a move"
        )


def _start_racing(service: Service, count: int) -> list[tuple[dict[str, Any], dict[str, Any]]]:
    """Each racer and their attempt."""
    fields = [[service.api().guest() for _ in range(RACERS)] for _ in range(count)]
    paths = [f"/events/{waiting_race(*field)['id']}" for field in fields]
    for path, (host, *_) in zip(paths, fields, strict=True):
        host.post(f"{path}/start")
    wait_for(lambda: host.get(path)["status"] == "open")
    return [
        (racer.player, enter(racer, field[0].get(path)))
        for path, field in zip(paths, fields, strict=True)
        for racer in field
    ]


async def _race(port: int, racers: list[tuple[Any, Any]], moves: int) -> list[float]:
    sent: dict[tuple[int, int], float] = {}  # by player and score
    delays: list[float] = []
    rng = random.Random(1)

    async def play(player: Any, attempt: Any) -> None:
        connection, first = Connection(port), time.perf_counter() + rng.uniform(0, MOVE_SECONDS)
        for number in range(moves):
            await asyncio.sleep(first + number * MOVE_SECONDS - time.perf_counter())
            if not attempt["legal_moves"]:
                return
            body = {"version": attempt["version"], "move": attempt["legal_moves"][0]}
            call = Call(f"/api/v1/attempts/{attempt['id']}/moves", player["token"], body)
            sent[player["id"], attempt["score"] - 1] = time.perf_counter()
            attempt = await asyncio.to_thread(connection.json, call)

    async def watch(me: int, connection: ClientConnection, full_score: int) -> None:
        seen: dict[int, int] = {}
        async for text in connection:
            now = time.perf_counter()
            for game in json.loads(text).get("progress", ()):
                if (rival := game["player"]["id"]) != me:
                    scores = range(game["score"], seen.get(rival, full_score))
                    delays.extend(now - sent[rival, score] for score in scores)
                    seen[rival] = game["score"]

    async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
        watching = []
        for player, attempt in racers:
            connection = await _subscribe(
                stack, port, f"events/{attempt['event']}", player["token"]
            )
            watching.append(group.create_task(watch(player["id"], connection, attempt["score"])))
        await asyncio.gather(*(play(*racer) for racer in racers))
        async with asyncio.timeout(30):  # every move must reach every rival
            while len(delays) < len(sent) * (RACERS - 1):
                await asyncio.sleep(0.1)
        for task in watching:
            task.cancel()
    return delays


class Audience:
    """One web process on Postgres, and an open event with an entrant for each watcher."""

    def __init__(self, service: Service, size: int) -> None:
        self.service, self.size = service, size
        self.board = todays(service.api(), "all-in-a-row")["id"]
        self.topic = f"events/{service.shell(_FILL.format(players=size, board=self.board)).strip()}"
        wait_for(lambda: self.call(self.topic)["status"] == "waiting", seconds=120)
        self.call(f"{self.topic}/start", {})
        wait_for(lambda: self.call(self.topic)["status"] == "open")
        challenge = self.call(self.topic)["rounds"][0]["challenge"]
        games = [self.call(f"challenges/{challenge}/attempts", {}, n) for n in range(1, 21)]
        self._attempt = games[0]

    def call(self, path: str, body: Any = None, player: int = 1) -> Any:
        return Connection(self.service.port).json(Call(f"/api/v1/{path}", token_of(player), body))

    def change(self) -> None:
        """A move, or taking it back."""
        attempt = self._attempt
        step = "undo" if attempt["moves"] else "moves"
        body = {"version": attempt["version"], "move": next(iter(attempt["legal_moves"]), "")}
        self._attempt = self.call(f"attempts/{attempt['id']}/{step}", body)

    @asynccontextmanager
    async def watching(self, count: int) -> AsyncIterator[list[ClientConnection]]:
        async with AsyncExitStack() as stack:
            connections: list[ClientConnection] = []
            for first in range(1, count + 1, 250):
                tokens = map(token_of, range(first, min(first + 250, count + 1)))
                connections += await asyncio.gather(
                    *(_subscribe(stack, self.service.port, self.topic, token) for token in tokens)
                )
            yield connections
            await asyncio.gather(*(connection.close() for connection in connections))


async def watchers(audience: Audience) -> None:
    """Until the last watcher hears of a move, and the database's work over eight moves in 12 s."""
    (web,) = audience.service.child("web").children()
    with audience.service.database() as database, paused(audience.service.child("beat")):
        database.execute("CREATE EXTENSION pg_stat_statements")
        await asyncio.sleep(5)  # for the workers to finish what they have begun
        for count in (max(1, audience.size // 100), audience.size):
            memory = web.memory_info().rss
            async with audience.watching(count) as connections:
                database.execute("SELECT pg_stat_statements_reset()")
                times = [await _time_to_hear(audience, connections) for _ in range(CHANGES)]
                work = "SELECT sum(calls), sum(total_exec_time) FROM pg_stat_statements"
                statements, milliseconds = database.execute(work).fetchone()
                each = (web.memory_info().rss - memory) / count / 1000
            click.echo(
                f"{count:5} watchers: median {statistics.median(times):.2f} s, slowest"
                f" {max(times):.2f} s; {statements} statements, {milliseconds:.0f} ms in Postgres"
            )
    click.echo(f"Each watcher takes {each:.0f} KB.")


async def _time_to_hear(audience: Audience, connections: list[ClientConnection]) -> float:
    began = time.perf_counter()
    await asyncio.to_thread(audience.change)
    async with asyncio.timeout(30):
        for connection in connections:
            while "heartbeat" in await connection.recv():
                pass
    seconds = time.perf_counter() - began
    await asyncio.sleep(1.5 - seconds)
    return seconds


async def throughput(audience: Audience) -> None:
    """With every socket open and idle, against Granian serving config.wsgi with no sockets."""
    board = f"/api/v1/challenges/{audience.board}/leaderboard"
    readers = [Call(board, token_of(player)) for player in range(1, min(audience.size, 1000) + 1)]
    loads = {"Top 50 with my rank": lambda: readers, "One validated move": lambda: _moves(audience)}

    def compare(wsgi_port: int, prepare: Callable[[], list[Call]]) -> tuple[float, ...]:
        def rate_at(port: int) -> Callable[[], float]:
            return lambda: requests_a_second(port, prepare(), LOAD_SECONDS)

        return by_ratio(rate_at(audience.service.port), rate_at(wsgi_port), ROUNDS)[ROUNDS // 2]

    with _wsgi_server(audience.service) as wsgi_port:
        async with audience.watching(audience.size):
            for name, prepare in loads.items():
                ours, wsgi = await asyncio.to_thread(compare, wsgi_port, prepare)
                click.echo(f"{name:20} {ours:5.0f}/s against {wsgi:.0f}/s: {ours / wsgi:.0%}")


def _moves(audience: Audience, games: int = GAMES) -> list[Call]:
    """Practice games on one deck, taking turns."""
    connection, token = Connection(audience.service.port), token_of(1)
    start = Call("/api/v1/attempts", token, {"ruleset": "accordion", "number": 24})

    def move(attempt: Any, version: int, text: str) -> Call:
        body = {"version": version, "move": text}
        return Call(f"/api/v1/attempts/{attempt['id']}/moves", token, body)

    guide, *attempts = (connection.json(start) for _ in range(games + 1))
    while guide["legal_moves"]:
        guide = connection.json(move(guide, guide["version"], guide["legal_moves"][0]))
    return [move(each, *step) for step in enumerate(guide["moves"]) for each in attempts]


@contextmanager
def _wsgi_server(service: Service) -> Iterator[int]:
    port = free_port()
    options = f"--interface wsgi --port {port} --blocking-threads 4 --no-log"
    command = [sys.executable, "-m", "granian", *options.split(), "config.wsgi:application"]
    with tempfile.TemporaryDirectory() as metrics:
        environment = service.environment | {"PROMETHEUS_MULTIPROC_DIR": metrics}
        with started(command, environment, service.log, service.folder):
            wait_for(lambda: Connection(port).open(Call("/readyz")), ignoring=OSError)
            yield port


async def uploads(audience: Audience) -> None:
    """A move's median time with no stalled upload and with 200, taking turns."""
    port, calls = audience.service.port, iter(_moves(audience, games=50))
    half_sent = (
        b"POST /api/v1/tokens HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        b"Content-Type: application/json\r\nContent-Length: 100\r\n\r\n{"
    )
    times: dict[int, list[float]] = {0: [], STALLED: []}
    for stalled in [*times] * ROUNDS:
        with ExitStack() as stack:
            for _ in range(stalled):
                upload = socket.create_connection(("127.0.0.1", port))
                stack.enter_context(upload).sendall(half_sent)
            connection = Connection(port)
            times[stalled] += [connection.seconds(next(calls)) for _ in range(SAMPLES)]
    without, beside = (1000 * statistics.median(each) for each in times.values())
    click.echo(f"{without:.2f} ms and {beside:.2f} ms: {beside / without:.2f}x")


AUDIENCE_PARTS = {part.__name__: part for part in (watchers, throughput, uploads)}


@click.command(help=__doc__)
@click.option("--races", "race_count", default=25, show_default=True, type=click.IntRange(1, 100))
@click.option("--seconds", default=30, show_default=True, type=click.IntRange(4, 60))
@click.option("--watchers", "size", default=5000, show_default=True, type=click.IntRange(20, 9000))
@click.argument("parts", nargs=-1, type=click.Choice(["races", *AUDIENCE_PARTS]))
def main(race_count: int, seconds: int, size: int, parts: tuple[str, ...]) -> None:
    open_files.raise_limit()
    if not parts or "races" in parts:
        click.echo(races.__doc__)
        races(race_count, seconds)
    if chosen := [part for name, part in AUDIENCE_PARTS.items() if not parts or name in parts]:
        with _service(postgres=True, processes=1) as service:
            audience = Audience(service, size)
            for part in chosen:
                click.echo(f"\n{part.__doc__}")
                asyncio.run(part(audience))


if __name__ == "__main__":
    main()

"""Events on a throw-away league. Run: python -m benchmarks.events [PARTS]"""

import http.client
import json
import random
import statistics
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import count, repeat
from pathlib import Path
from typing import Any

import click
import psutil

from benchmarks.league import HERE, cpu_seconds, running_on_postgres, running_release, token_of
from benchmarks.load import Call, Connection, RefusedError, cursor_back_to_the_top
from cardrules.registry import RULESETS
from tests.support.servers import wait_for
from tests.support.service import Service

API = "/api/v1"
DIFFICULTIES = (None, "easy", "medium", "hard", "expert")
MIXED = ("accordion", "all-in-a-row", "accordion")
SECONDS_A_MOVE = 2
SMALL_BOARD = 1000
SAMPLES = 300

Json = dict[str, Any]


@dataclass(frozen=True)
class Sizes:
    tries: int
    entrants: int
    moves: int
    rows: int
    earlier: Path | None


class Host:
    """A new guest. Unlike the tests' client, it takes an earlier release's replies too."""

    def __init__(self, service: Service) -> None:
        self._port = service.port
        self._token = Connection(self._port).json(Call(f"{API}/players", body={}))["token"]

    def get(self, path: str) -> Any:
        return Connection(self._port).json(Call(API + path, self._token))

    def post(self, path: str, body: Json | None = None) -> Any:
        return Connection(self._port).json(Call(API + path, self._token, body or {}))

    def download(self, path: str) -> str:
        return Connection(self._port).open(Call(API + path, self._token)).read().decode()


@contextmanager
def _embedded(checkout: Path = HERE, **settings: str) -> Iterator[Service]:
    with running_release(checkout, **settings) as service:
        _make_event(Host(service), MIXED)  # so that the workers have loaded the solver
        yield service


def _make_event(host: Host, rulesets: tuple[str, ...], difficulty: str | None = None) -> Json:
    form = {"name": "Benchmark", "rulesets": rulesets, "minutes": 30, "difficulty": difficulty}
    event: Json = host.post("/events", form)
    wait_for(lambda: host.get(f"/events/{event['id']}")["status"] == "waiting", pause=0.05)
    return event


def ready(sizes: Sizes) -> None:
    """Seconds until an event of three rounds is ready, embedded: median/worst, by difficulty."""
    mixes = {"mixed": MIXED} | {ruleset: (ruleset,) * 3 for ruleset in RULESETS}
    every = []
    with _embedded(PATIENCE_THROTTLE="off") as service:
        click.echo(" " * 24 + "".join(f"{level or 'any':>12}" for level in DIFFICULTIES))
        for name, rulesets in mixes.items():
            cells = []
            for difficulty in DIFFICULTIES:
                times = [
                    _seconds_to_make(service, rulesets, difficulty) for _ in range(sizes.tries)
                ]
                cells.append(f"{statistics.median(times):.2f}/{max(times):.2f}")
                every += times
            click.echo(f"{name:24}" + "".join(f"{cell:>12}" for cell in cells))
    click.echo(
        f"Of {len(every)}: median {statistics.median(every):.2f} s, worst {max(every):.2f} s"
    )


def _seconds_to_make(service: Service, rulesets: tuple[str, ...], difficulty: str | None) -> float:
    host, started = Host(service), time.perf_counter()
    _make_event(host, rulesets, difficulty)
    return time.perf_counter() - started


@dataclass
class Entrant:
    """Plays in a thread of its own, and keeps what the server acknowledged."""

    port: int
    event: Json
    rng: random.Random
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)
    games: dict[int, list[str]] = field(default_factory=dict)
    player: Json = field(default_factory=dict)

    def join(self, together: threading.Barrier) -> None:
        self.connection = Connection(self.port)
        together.wait()
        self.player = self._send("Sign up", "/players", {})
        self._send("Join", "/events/join", {"code": self.event["code"]})
        self.seconds["Sign up and join"] = [self.seconds["Sign up"][0] + self.seconds["Join"][0]]

    def begin(self, opens_at: float) -> list[Json]:
        """Within a second of the opening, as the web client does. Gives the rounds."""
        time.sleep(max(0, opens_at + self.rng.random() - time.time()))
        self.connection = Connection(self.port)
        rounds: list[Json] = self._send("Read the event", f"/events/{self.event['id']}")["rounds"]
        return rounds

    def start_first_round(self, opens_at: float) -> None:
        self._start(self.begin(opens_at)[0])

    def play(self, opens_at: float, moves: int, under_way: threading.Semaphore) -> None:
        """Games differ in length, as people's do. The last one goes on until the end."""
        path = f"/events/{self.event['id']}"
        try:
            *earlier, last = self.begin(opens_at)
            for each in earlier:
                game = self._move(self._start(each), round(moves * self.rng.uniform(0.5, 1.5)))
                self._send("Finish", f"/attempts/{game['id']}/finish", {"version": game["version"]})
                self._send("Read the board", f"{path}/leaderboard?around=me")
            game = self._move(self._start(last), moves // 3 + 1)
        finally:
            under_way.release()
        self._move(game, 3 * moves)

    def _start(self, of_round: Json) -> Json:
        return self._send("Start", f"/challenges/{of_round['challenge']}/attempts", {})

    def _move(self, game: Json, moves: int) -> Json:
        """At random. With no move left, an undo stands in for one."""
        due = time.monotonic()
        for _ in range(moves):
            if game["finished"]:
                break
            due += SECONDS_A_MOVE
            time.sleep(max(0, due - time.monotonic()))
            verb, body, best = "undo", {"version": game["version"]}, game["best_score"]
            if game["legal_moves"]:
                verb, body["move"] = "moves", self.rng.choice(game["legal_moves"])
            game = self._send("Move", f"/attempts/{game['id']}/{verb}", body)
            # The end of an event counts the line that first reached the best score.
            if game["best_score"] < best or game["round"] < len(self.event["rounds"]):
                self.games[game["round"]] = game["moves"]
        return game

    def _send(self, kind: str, path: str, body: Json | None = None) -> Json:
        started = time.perf_counter()
        try:
            reply: Json = self.connection.json(Call(API + path, self.player.get("token"), body))
        except RefusedError as refusal:
            if refusal.status != 409:  # which is how a move learns of the end
                self.errors[str(refusal.status)] += 1
            raise
        except (OSError, http.client.HTTPException):
            self.errors["no reply"] += 1
            raise
        self.seconds[kind].append(time.perf_counter() - started)
        return reply


def _crowd_joins(
    service: Service, event: Json, size: int, pool: ThreadPoolExecutor
) -> list[Entrant]:
    entrants = [Entrant(service.port, event, random.Random(n)) for n in range(size)]
    list(pool.map(Entrant.join, entrants, repeat(threading.Barrier(size))))
    return entrants


def _open(host: Host, event: Json) -> float:
    return datetime.fromisoformat(host.post(f"/events/{event['id']}/start")["opens_at"]).timestamp()


def crowd(sizes: Sizes) -> None:
    """Newcomers join at once and start a round, embedded, with rate limits on. Medians of turns."""
    checkouts = [sizes.earlier, HERE] if sizes.earlier else [HERE]
    with ExitStack() as stack:
        services = [
            stack.enter_context(_embedded(each, PATIENCE_NEW_PLAYERS_PER_HOUR="100000"))
            for each in checkouts
        ]
        for service in services:
            wait_for(partial(_is_idle, service), seconds=300)
        turns = [[_arrive(each, sizes.entrants) for each in services] for _ in range(sizes.tries)]
    for row in turns[0][0]:
        *before, now = (
            statistics.median(turn[row] for turn in of) for of in zip(*turns, strict=True)
        )
        beside = f", and {before[0]:.1f} earlier: {now / before[0]:.2f}x" if before else ""
        click.echo(f"{row:40}{now:7.1f} ms{beside}")


def _is_idle(service: Service) -> bool:
    before = cpu_seconds(supervisor := psutil.Process(service.process.pid))
    time.sleep(1)
    return cpu_seconds(supervisor) - before < 0.12


def _arrive(service: Service, size: int) -> dict[str, float]:
    host, league = Host(service), psutil.Process(service.process.pid)
    event = _make_event(host, MIXED)
    with ThreadPoolExecutor(size) as pool:
        used = [cpu_seconds(league)]
        entrants = _crowd_joins(service, event, size, pool)
        used.append(cpu_seconds(league))
        list(pool.map(Entrant.start_first_round, entrants, repeat(_open(host, event))))
        used.append(cpu_seconds(league))
    host.post(f"/events/{event['id']}/cancel")
    return {
        "Signing up and joining, median": _percentile(entrants, "Sign up and join", 50),
        "The join alone, median": _percentile(entrants, "Join", 50),
        "Starting a round, 99th percentile": _percentile(entrants, "Start", 99),
        "CPU to sign up and join": 1000 * (used[1] - used[0]) / size,
        "CPU to read the event and start": 1000 * (used[2] - used[1]) / size,
    }


def _percentile(entrants: list[Entrant], kind: str, percent: int) -> float:
    times = sorted(1000 * seconds for each in entrants for seconds in each.seconds[kind])
    return times[(len(times) - 1) * percent // 100]


def playing(sizes: Sizes) -> None:
    """Three rounds from one address, embedded, with rate limits on. It ends in mid-game."""
    with _embedded() as service, ThreadPoolExecutor(sizes.entrants) as pool:
        host = Host(service)
        event = _make_event(host, MIXED)
        path, under_way = f"/events/{event['id']}", threading.Semaphore(0)
        entrants = _crowd_joins(service, event, sizes.entrants, pool)
        opens_at = _open(host, event)
        games = [pool.submit(each.play, opens_at, sizes.moves, under_way) for each in entrants]
        for _ in entrants:
            under_way.acquire()
        ended = time.perf_counter()
        host.post(f"{path}/end")
        wait_for(lambda: host.get(path)["final"], pause=0.1)
        host.get(f"{path}/leaderboard")
        final_after = time.perf_counter() - ended
        for game in games:
            with suppress(RefusedError, OSError, http.client.HTTPException):  # counted already
                game.result()
        export = host.download(f"{path}/export")

    _report_latency(entrants)
    errors = sum((each.errors for each in entrants), Counter())
    played = sum(len(each.games) for each in entrants)
    click.echo(f"Errors: {dict(errors) or 'none'}")
    click.echo(f"Games played: {played} of {len(MIXED) * len(entrants)}")
    click.echo(f"Games that differ from what was acknowledged: {_differing(entrants, export)}")
    click.echo(f"The final board stood {final_after:.2f} s after the end")


def _report_latency(entrants: list[Entrant]) -> None:
    click.echo(f"{'':16}{'Requests':>9}{'Median':>9}{'90%':>9}{'99%':>9}{'Worst':>9}  ms")
    for kind in dict.fromkeys(kind for each in entrants for kind in each.seconds):
        requests = sum(len(each.seconds[kind]) for each in entrants)
        marks = [_percentile(entrants, kind, percent) for percent in (50, 90, 99, 100)]
        click.echo(f"{kind:16}{requests:9}" + "".join(f"{mark:9.0f}" for mark in marks))


def _differing(entrants: list[Entrant], export: str) -> int:
    _, *rows, _ = map(json.loads, export.splitlines())
    ranked = {
        (row["player"]["id"], number): game["moves"]
        for row in rows
        for number, game in enumerate(row["games"], start=1)
        if game
    }
    acknowledged = {
        (each.player["id"], number): moves
        for each in entrants
        for number, moves in each.games.items()
    }
    return sum(ranked.get(key) != acknowledged.get(key) for key in ranked | acknowledged)


_FILL = """
from benchmarks import population
population.add_players({entrants})
print(population.add_event({entrants}).pk)
population.settle()
"""


def boards(sizes: Sizes) -> None:
    """Median latency on Postgres of a small board and a large one, taking turns."""
    with _board_reads(SMALL_BOARD) as small, _board_reads(sizes.rows) as large:
        click.echo(f"{SMALL_BOARD:,} and {sizes.rows:,} entrants, nine in ten on one total")
        for name in small:
            turns = [(small[name](), large[name]()) for _ in range(SAMPLES)]
            few, many = (1000 * statistics.median(times) for times in zip(*turns, strict=True))
            click.echo(f"{name:24} {few:5.2f} ms and {many:5.2f} ms: {many / few:.2f}x")


@contextmanager
def _board_reads(entrants: int) -> Iterator[dict[str, Callable[[], float]]]:
    with running_on_postgres() as service:
        event = service.shell(_FILL.format(entrants=entrants)).strip()
        path, rng, serial = f"{API}/events/{event}/leaderboard?limit=50", random.Random(1), count()
        connection = Connection(service.port)

        def seconds(query: str, *, signed_in: bool) -> float:
            """No two spell the address alike, or the response cache would answer."""
            token = token_of(rng.randint(1, entrants)) if signed_in else None
            return connection.seconds(Call(f"{path}&{query}&{next(serial)}", token))

        top = cursor_back_to_the_top(connection, path)
        yield {
            "Top 50": lambda: seconds("", signed_in=False),
            "Top 50, uncached": lambda: seconds(f"cursor={top}", signed_in=False),
            "My rank": lambda: seconds("", signed_in=True),
            "Around me": lambda: seconds("around=me", signed_in=True),
        }


PARTS = {part.__name__: part for part in (ready, crowd, playing, boards)}


def _size(name: str, default: int, most: int, meaning: str) -> Callable[..., Any]:
    limits = click.IntRange(1, most)
    return click.option(name, type=limits, default=default, show_default=True, help=meaning)


@click.command(help=__doc__)
@_size("--tries", 3, 20, "ready: events of each mix and difficulty. crowd: turns.")
@_size("--entrants", 200, 280, "crowd, playing: how many play.")
@_size("--moves", 20, 30, "playing: moves in an average game.")
@_size("--rows", 100_000, 100_000, "boards: entrants of the large one.")
@click.option(
    "--earlier",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="crowd: a checkout of the release to compare with.",
)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...], **sizes: Any) -> None:
    for name in parts or PARTS:
        click.echo(f"\n{PARTS[name].__doc__}")
        PARTS[name](Sizes(**sizes))


if __name__ == "__main__":
    main()

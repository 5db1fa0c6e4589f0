"""The service's speed on Postgres and Redis, as ratios within one run. Needs wrk."""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path

import click
import psutil

from benchmarks.bursts import BURST, Transcripts, burst, bystander, side_by_side
from benchmarks.league import League, running_league, token_of
from benchmarks.load import (
    Call,
    Connection,
    by_ratio,
    cursor_back_to_the_top,
    median_round,
    requests_a_second,
)
from benchmarks.whole_games import cost, review_queue
from cardrules import solver
from cardrules.registry import RULESETS
from tests.support.servers import free_port, wait_for
from tests.support.service import PATIENCE, clean_environment

SMALL = 1000
SAMPLES = 400
LOAD_SECONDS = 3
BARE_SECONDS = 2
BESIDE_ROUNDS = 11  # three cannot tell a tenth's difference from noise


def latency(league: League) -> None:
    """Median latency of the same reads on a large league and a small one, taking turns."""
    with running_league(SMALL) as small:
        _compare_reads(small, league)


def _compare_reads(*leagues: League) -> None:
    for name, pair in zip(READS, zip(*map(_reads, leagues), strict=True), strict=True):
        connections = [Connection(each.service.port) for each in leagues]
        turns = [
            [connection.seconds(call()) for connection, call in zip(connections, pair, strict=True)]
            for _ in range(SAMPLES)
        ]
        first, second = (1000 * statistics.median(times) for times in zip(*turns, strict=True))
        click.echo(f"{name:36} {first:5.2f} ms and {second:5.2f} ms: {second / first:.2f}x")


READS = [
    f"{board}: {read}"
    for board in ("Day board", "All time")
    for read in (
        "top 50",
        "top 50, uncached",
        "my rank",
        "around me",
        "a deep page",
        "group of 200",
    )
]


def _reads(league: League) -> Iterator[Callable[[], Call]]:
    rng, serial = random.Random(1), count()

    def anonymous(path: str) -> Call:
        """No two spell the address alike, or the response cache would answer."""
        return Call(f"{path}&{next(serial)}")

    def anyone() -> str:
        return token_of(rng.randint(1, league.players))

    def reads_of(path: str) -> list[Callable[[], Call]]:
        connection = Connection(league.service.port)
        # Cursors from random places, so that no cache holds their pages.
        pages = (connection.json(Call(f"{path}&around=me", anyone())) for _ in range(SAMPLES))
        deep = [page["next"].partition("cursor=")[2] for page in pages if page["next"]]
        top = cursor_back_to_the_top(connection, path)
        return [
            lambda: anonymous(path),
            lambda: anonymous(f"{path}&cursor={top}"),
            lambda: Call(path, anyone()),
            lambda: Call(f"{path}&around=me", anyone()),
            lambda: anonymous(f"{path}&cursor={rng.choice(deep)}"),
            lambda: Call(f"{path}&group={league.group}", token_of(1)),
        ]

    yield from reads_of(f"/api/v1/challenges/{league.full_board}/leaderboard?limit=50")
    yield from reads_of("/api/v1/standings?period=all&limit=50")


def throughput(league: League) -> None:
    """Requests a second, as a share of a bare Django view's under Granian's WSGI server."""
    transcripts = Transcripts(league, LOAD_SECONDS)
    with _bare_server() as bare_port:
        for name, rate in _rates(league, transcripts).items():
            yardstick = partial(requests_a_second, bare_port, [Call("/")], BARE_SECONDS)
            ours, bare = median_round(rate, yardstick)
            click.echo(f"{name:36} {ours:5.0f}/s against {bare:.0f}/s: {ours / bare:.1%}")
    click.echo(transcripts.summary())


def beside(league: League, earlier: League) -> None:
    """Reads and writes, against the same on another release."""
    now, before = (
        _rates(each, Transcripts(each, LOAD_SECONDS, BESIDE_ROUNDS)) for each in (league, earlier)
    )
    _compare_reads(earlier, league)
    for name in now:
        rounds = by_ratio(now[name], before[name], BESIDE_ROUNDS)
        ours, theirs = rounds[BESIDE_ROUNDS // 2]
        spread = " to ".join(f"{first / second:.2f}" for first, second in (rounds[0], rounds[-1]))
        click.echo(f"{name:36} {theirs:5.0f}/s and {ours:5.0f}/s: {ours / theirs:.2f}x ({spread})")


def _rates(league: League, transcripts: Transcripts) -> dict[str, Callable[[], float]]:
    port, board = league.service.port, f"/api/v1/challenges/{league.full_board}/leaderboard"
    players = random.Random(1).sample(range(1, league.players + 1), SMALL)
    loads: dict[str, Callable[[], list[Call]]] = {
        "Anonymous top 50": lambda: [Call(board)],
        # With a hundred spellings of the address, none is cached.
        "Anonymous top 50, never a copy": lambda: [Call(f"{board}?{n}") for n in range(100)],
        "Top 50 with my rank": lambda: [Call(board, token_of(player)) for player in players],
        "One validated move": lambda: _moves(league, range(1, 501)),
    }

    def load(name: str) -> float:
        return requests_a_second(port, loads[name](), LOAD_SECONDS)

    rates: dict[str, Callable[[], float]] = {name: partial(load, name) for name in loads}
    return rates | {"A transcript, with workers running": transcripts.a_second}


def _moves(league: League, players: range) -> list[Call]:
    """Many games of Accordion taking turns, each from its 20th move on."""
    challenge, connection = league.todays("accordion"), Connection(league.service.port)
    line = solver.solve(RULESETS["accordion"], tuple(challenge["deck"])).line
    with league.service.database() as database:
        database.execute("DELETE FROM games_attempt WHERE NOT finished")
    start = f"/api/v1/challenges/{challenge['id']}/attempts"
    games = {player: connection.json(Call(start, token_of(player), {}))["id"] for player in players}
    with league.service.database() as database:
        database.execute(
            "UPDATE games_attempt SET moves = %s WHERE NOT finished", [" ".join(line[:19])]
        )
    return [
        Call(f"/api/v1/attempts/{game}/moves", token_of(player), {"version": version, "move": move})
        for version, move in enumerate(line[19:-1])
        for player, game in games.items()
    ]


@contextmanager
def _bare_server() -> Iterator[int]:
    port = free_port()
    options = f"--interface wsgi --port {port} --workers 2 --blocking-threads 4 --no-log"
    command = [
        sys.executable,
        "-m",
        "granian",
        *options.split(),
        "benchmarks.bare_view:application",
    ]
    with subprocess.Popen(command, env=clean_environment()) as server:
        try:
            wait_for(lambda: Connection(port).open(Call("/")), ignoring=OSError)
            yield port
        finally:
            server.terminate()


def export(league: League) -> None:
    """The full board against one with a tenth of its results."""
    (*small, small_peak), (*large, large_peak) = (
        _export_and_audit(league, board) for board in (league.tenth_board, league.full_board)
    )
    for name, few, many in zip(("Export", "Audit"), small, large, strict=True):
        click.echo(f"{name:36} {few:.1f} s and {many:.1f} s: {many / few:.1f}x")
    click.echo(f"{'Web memory, peak':36} {small_peak:.0f} MB and {large_peak:.0f} MB")


def _export_and_audit(league: League, board: str) -> tuple[float, float, float]:
    web = psutil.Process(league.service.child("web").pid).children(recursive=True)
    with tempfile.TemporaryDirectory() as folder:
        path, peak, started = Path(folder, "board.jsonl"), 0, time.perf_counter()
        response = Connection(league.service.port).open(Call(f"/api/v1/challenges/{board}/export"))
        with path.open("wb") as file:
            while file.write(response.read(1 << 20)):
                peak = max(peak, sum(process.memory_info().rss for process in web))
        exported = time.perf_counter()
        subprocess.run([PATIENCE, "audit", path], check=True, stdout=subprocess.DEVNULL)
        return exported - started, time.perf_counter() - exported, peak / 1e6


# `cost` counts bytes, so it goes before any part that deletes rows and leaves room to reuse.
_PARTS = (latency, cost, throughput, burst, side_by_side, bystander, review_queue, export)
PARTS = {part.__name__: part for part in _PARTS}


@click.command(help=__doc__)
@click.option("--players", default=1_000_000, show_default=True, type=click.IntRange(2 * BURST))
@click.option("--earlier", type=click.Path(exists=True, path_type=Path), help="Another checkout.")
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(players: int, earlier: Path | None, parts: tuple[str, ...]) -> None:
    with running_league(players) as league:
        [(size,)] = league.query("SELECT pg_total_relation_size('leaderboards_submission')")
        click.echo(f"{players:,} players; a result takes {size / (1.1 * players):.0f} bytes.")
        if earlier:
            with running_league(players, earlier) as other:
                beside(league, other)
        for name in parts or ([] if earlier else PARTS):
            click.echo(f"\n{PARTS[name].__doc__}")
            PARTS[name](league)


if __name__ == "__main__":
    main()

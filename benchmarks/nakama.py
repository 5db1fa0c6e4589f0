"""The league beside Nakama, a plain leaderboard server, on one Postgres and taking turns.

Nakama stores the score that a client claims. The league replays each game twice, and keeps
standings and a feed. Needs wrk.
"""

import base64
import hmac
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from uuid import UUID

import click
import psutil
import psycopg

from benchmarks.bursts import Transcripts
from benchmarks.league import League, cpu_seconds, running_league, token_of
from benchmarks.load import Call, Connection, median_round, requests_a_second
from tests.support.servers import free_port, wait_for
from tests.support.service import clean_environment

FEW_READERS, MANY_READERS = 1000, 20_000
_KEY = "a key for this benchmark's own server"
_PLAYERS = """
    INSERT INTO users (id, username)
    SELECT lpad(to_hex(n), 32, '0')::uuid, 'player ' || n FROM generate_series(1, %s) n
"""
_BOARDS = "INSERT INTO leaderboard (id, sort_order) VALUES ('full', 0), ('today', 0)"
_RECORDS = "COPY leaderboard_record (leaderboard_id, owner_id, username, score) FROM STDIN"


class Turns:
    """One side's turns, and the CPU time that its processes take in them."""

    def __init__(
        self, rate: Callable[[], float], seconds: int, tiers: dict[str, psutil.Process]
    ) -> None:
        self._rate, self._seconds, self._tiers = rate, seconds, tiers
        self._seconds_each: dict[str, list[float]] = {name: [] for name in tiers}

    def take(self) -> float:
        before = {name: cpu_seconds(process) for name, process in self._tiers.items()}
        requests = (rate := self._rate()) * self._seconds
        for name, process in self._tiers.items():
            self._seconds_each[name].append((cpu_seconds(process) - before[name]) / requests)
        return rate

    def __str__(self) -> str:
        used = self._seconds_each.items()
        return ", ".join(f"{name} {1000 * median(turns):.2f}" for name, turns in used)


def compare(league: League, port: int, nakama: psutil.Process, seconds: int) -> None:
    def report(name: str, ours: Callable[[], float], theirs: Callable[[], float]) -> None:
        our_turns = Turns(ours, seconds, league.tiers("web", "verify"))
        their_turns = Turns(theirs, seconds, {"Nakama": nakama, **league.tiers()})
        rate, peers = median_round(our_turns.take, their_turns.take)
        click.echo(f"{name:36} {rate:5.0f}/s against {peers:.0f}/s: {rate / peers:.2f}x")
        click.echo(f"  CPU for each, ms: {our_turns}; against {their_turns}")

    board = f"/api/v1/challenges/{league.full_board}/leaderboard?limit=50"
    around = f"{board}&around=me", "/v2/leaderboard/full/owner/{}?limit=50"
    reads = {
        "Top 50 with my rank": (board, "/v2/leaderboard/full?limit=50&owner_ids={}", FEW_READERS),
        "50 rows around me": (*around, FEW_READERS),
        # Their pages hold more rows than the league keeps in memory.
        "The same, for many more readers": (*around, min(MANY_READERS, league.players)),
    }
    for name, (our_path, their_path, count) in reads.items():
        readers = random.Random(1).sample(range(1, league.players + 1), count)
        ours = [Call(our_path, token_of(player)) for player in readers]
        theirs = [Call(their_path.format(UUID(int=each)), _session(each)) for each in readers]
        _require_same_page(
            Connection(league.service.port).json(ours[0]), Connection(port).json(theirs[0])
        )
        report(
            name,
            partial(requests_a_second, league.service.port, ours, seconds),
            partial(requests_a_second, port, theirs, seconds),
        )

    transcripts = Transcripts(league, seconds)

    def write_scores() -> float:
        """For the players of the league's last turn, so that each is a new record."""
        calls = [
            Call("/v2/leaderboard/today", _session(player), {"score": player % 30})
            for player in transcripts.players
        ]
        return requests_a_second(port, calls, seconds, once_each=True)

    report("Results accepted", transcripts.a_second, write_scores)
    click.echo(transcripts.summary())


def _require_same_page(ours: dict[str, Any], theirs: dict[str, Any]) -> None:
    """Ties are in another order there, so the rows themselves differ."""
    ranked = [record for record in theirs["records"] if "rank" in record]
    if not (len(ours["results"]) == len(ranked) == 50 and ours["me"]):
        raise click.ClickException("The two servers do not both give 50 ranked rows.")


def _session(player: int) -> str:
    """A token as Nakama issues them, which saves signing each player in."""

    def encoded(part: bytes) -> str:
        return base64.urlsafe_b64encode(part).decode().rstrip("=")

    expires = int(time.time()) + 3600
    claims = {"uid": str(UUID(int=player)), "usn": f"player {player}", "exp": expires}
    parts = ({"alg": "HS256", "typ": "JWT"}, claims)
    signed = ".".join(encoded(json.dumps(part).encode()) for part in parts)
    return f"{signed}.{encoded(hmac.digest(_KEY.encode(), signed.encode(), 'sha256'))}"


@contextmanager
def running_nakama(binary: Path, league: League) -> Iterator[tuple[int, psutil.Process]]:
    """On loopback with its telemetry off, and with a copy of the league's full board."""
    database = f"patience@127.0.0.1:{league.service.postgres.port}/nakama"
    ports = _neighbouring_ports(6)  # it also listens one below its port, and three below the other
    environment = clean_environment(NAKAMA_TELEMETRY=0)
    with league.service.database() as postgres:
        postgres.execute("CREATE DATABASE nakama")
    with tempfile.TemporaryDirectory() as folder:
        options = {
            "database.address": database,
            "database.max_open_conns": 32,
            "data_dir": folder,
            "logger.level": "error",
            "session.encryption_key": _KEY,
            "socket.address": "127.0.0.1",
            "socket.port": ports[1],
            "console.address": "127.0.0.1",
            "console.port": ports[5],
        }
        flags = [f"--{name}={value}" for name, value in options.items()]
        migrate = [binary, "migrate", "up", *flags]
        subprocess.run(migrate, env=environment, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        _fill(f"postgres://{database}", league)
        # Its log is of no use: each request that wrk cuts off at the end is an error there.
        with subprocess.Popen(
            [binary, *flags], env=environment, cwd=folder, stdout=subprocess.DEVNULL
        ) as server:
            try:
                last = Call(f"/v2/leaderboard/full/owner/{UUID(int=league.players)}", _session(1))
                wait_for(
                    lambda: "rank" in Connection(ports[1]).json(last)["records"][-1],
                    ignoring=(OSError, RuntimeError),
                )
                yield ports[1], psutil.Process(server.pid)
            finally:
                server.terminate()


def _fill(url: str, league: League) -> None:
    scores = league.query(
        f"""SELECT player_id, score FROM leaderboards_submission
            WHERE challenge_id = (SELECT id FROM games_challenge WHERE slug = '{league.full_board}')
            ORDER BY id"""
    )
    with psycopg.connect(url, autocommit=True) as database:
        database.execute(_PLAYERS, [league.players])
        database.execute(_BOARDS)
        with database.cursor().copy(_RECORDS) as copy:
            for player, score in scores:
                copy.write_row(("full", UUID(int=player), f"player {player}", score))
        database.execute("VACUUM ANALYZE")


def _neighbouring_ports(count: int) -> list[int]:
    ports = [free_port() for _ in range(count)]
    while ports != list(range(ports[0], ports[0] + count)):
        ports = [*ports[1:], free_port()]
    return ports


@click.command(help=__doc__)
@click.option(
    "--peer",
    type=click.Path(
        exists=True, dir_okay=False, executable=True, resolve_path=True, path_type=Path
    ),
    help="Nakama's binary.",
)
@click.option("--players", default=100_000, show_default=True, type=click.IntRange(10_000))
@click.option("--seconds", default=4, show_default=True, help="Of each turn.")
def main(peer: Path | None, players: int, seconds: int) -> None:
    if not peer:
        raise click.UsageError("No --peer was given. This needs the path of Nakama's binary.")
    with running_league(players) as league, running_nakama(peer, league) as (port, nakama):
        compare(league, port, nakama, seconds)


if __name__ == "__main__":
    main()

"""Divisions in a very large league. Run: python -m benchmarks.divisions

The web server runs with no workers, and the settling job runs beside it in a process of its own,
so that each of its steps can be timed.
"""

import json
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path

import click

from benchmarks.fairness import API, MODES, moving
from benchmarks.load import Call, Connection
from tests.support.databases import copy_migrated_sqlite, migrated_postgres
from tests.support.servers import Redis
from tests.support.service import Service

SMALL = 104  # thirteen full divisions, so that its replies are as long
SAMPLES = 200
WEEKS = "from benchmarks import division_weeks\ndivision_weeks."


class WebOnly(Service):
    def launch(self) -> None:
        with self.log.open("a") as log:
            command = [self.program, "manage", "web", "--port", str(self.port)]
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)

    def _is_ready(self) -> bool:
        assert self.process.poll() is None, self.log.read_text()
        return bool(self.http.get("/healthz").is_success)


@contextmanager
def _league(mode: str, players: int) -> Iterator[tuple[Service, list[str]]]:
    """With some of its players' tokens."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        kinds = (migrated_postgres, Redis) if mode == "postgres" else ()
        servers = [stack.enter_context(kind()) for kind in kinds]
        if not servers:
            copy_migrated_sqlite(Path(folder, "data", "league.sqlite3"))
        service = WebOnly(folder, *servers, PATIENCE_THROTTLE="off")
        tokens = json.loads(service.shell(f"{WEEKS}fill({players})"))
        yield stack.enter_context(service), tokens


@click.command()
@click.option("--players", type=click.IntRange(8, 1_000_000), default=100_000, show_default=True)
@click.option("--mode", "modes", type=click.Choice(MODES), multiple=True, default=MODES)
def main(players: int, modes: tuple[str, ...]) -> None:
    for mode in modes:
        with _league(mode, SMALL) as small, _league(mode, players) as large:
            small[0].shell(f"{WEEKS}settle()")
            with moving(large[0]) as moves:
                seconds = json.loads(large[0].shell(f"{WEEKS}settle()"))
            click.echo(f"\n{mode}: {players:,} players")
            for step, took in seconds.items():
                click.echo(f"The slowest {step}: {took:.1f} s")
            slowest = 1000 * max(moves[1:])  # the first opens the server's connection
            click.echo(f"The slowest of {len(moves):,} moves meanwhile: {slowest:.0f} ms")

            turns = islice(zip(_reads(*small), _reads(*large), strict=True), SAMPLES)
            few, many = (1000 * statistics.median(times) for times in zip(*turns, strict=True))
            click.echo(f"My division: {many:.1f} ms against {few:.1f} ms: {many / few:.2f}x")


def _reads(service: Service, tokens: list[str]) -> Iterator[float]:
    web = Connection(service.port)
    return (web.seconds(Call(f"{API}/me/division", token)) for token in cycle(tokens))


if __name__ == "__main__":
    main()

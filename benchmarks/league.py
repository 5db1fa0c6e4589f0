"""Running services: any release, embedded or on Postgres with synthetic players."""

import json
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from tests.ops.steps import todays
from tests.support.servers import Postgres, Redis
from tests.support.service import Service

GROUP_SIZE = 200
HERE = Path(__file__).resolve().parents[1]

_FILL = """
import json
from benchmarks import population
population.add_players({players})
full, tenth = population.add_challenge(days_ago=2), population.add_challenge(days_ago=3)
population.add_results(full, {players})
population.add_results(tenth, {players} // 10)
population.add_all_time_standings({players})
group = population.add_group(list(range(1, {players} + 1, {players} // {group_size})))
Screening.objects.update_or_create(pk=1, defaults=dict(done_up_to=Submission.objects.count()))
population.settle()
print(json.dumps([full.slug, tenth.slug, str(group.pk)]))
"""


@dataclass
class League:
    service: Service
    players: int
    full_board: str  # a closed challenge with a result by every player
    tenth_board: str  # and one with a tenth as many
    group: str  # player 1 is in it

    def todays(self, ruleset: str) -> dict[str, Any]:
        return todays(self.service.api(), ruleset)

    def tiers(self, *names: str) -> dict[str, psutil.Process]:
        """The service's processes with these names or queues, and Postgres."""
        postgres = psutil.Process(self.service.postgres.process.pid)
        return {name: self.service.child(name) for name in names} | {"Postgres": postgres}

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        with self.service.database() as database:
            return list(database.execute(sql))


def token_of(player_id: int) -> str:
    """As `population.add_players` makes them."""
    return f"synthetic-{player_id}"


@contextmanager
def running_release(
    checkout: Path, *servers: Postgres | Redis, **settings: object
) -> Iterator[Service]:
    """`patience serve` of any checkout, in this environment, on Postgres and Redis if given."""
    project = tomllib.loads((checkout / "pyproject.toml").read_text())["project"]
    module, function = project["scripts"]["patience"].split(":")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "patience")
        program.write_text(f"#!{sys.executable}\nimport {module}\n{module}.{function}()\n")
        program.chmod(0o700)
        service = Service(folder, *servers, PYTHONPATH=checkout.resolve(), **settings)
        service.program = str(program)
        with service:
            yield service


def is_scheduled(service: Service) -> bool:
    """Tomorrow's deals are made."""
    with service.database() as database:
        days = database.execute("SELECT count(*) FROM games_challenge GROUP BY date").fetchall()
    return len(days) == 2 and days[0] == days[1]


def cpu_seconds(process: psutil.Process) -> float:
    """With its descendants, living or not. A worker is counted without the one that it forks."""
    descendants = [] if process.name() == "verify,beat" else process.children(recursive=True)
    seconds = 0.0
    for each in (process, *descendants):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(each.cpu_times()[:4])
    return seconds


@contextmanager
def running_on_postgres(checkout: Path = HERE) -> Iterator[Service]:
    settings = {"PATIENCE_THROTTLE": "off", "PATIENCE_WEB_WORKERS": 2}
    with (
        Postgres(options=["shared_buffers=2GB", "max_wal_size=8GB"]) as postgres,
        Redis() as redis,
        running_release(checkout, postgres, redis, **settings) as service,
    ):
        yield service


@contextmanager
def running_league(players: int, checkout: Path = HERE) -> Iterator[League]:
    with running_on_postgres(checkout) as service:
        with chdir(checkout):  # so that it imports its own `benchmarks`
            filled = service.shell(_FILL.format(players=players, group_size=GROUP_SIZE))
        yield League(service, players, *json.loads(filled))

"""Starting, idling and ranking. From the repository's root: python -m benchmarks.startup"""

import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import click
import psutil

from tests.ops.steps import first_moves, once_ranked, todays
from tests.support.servers import Postgres, Redis, wait_for
from tests.support.service import Service

MODES = ("embedded", "postgres")
RESULTS = 30
IDLE_SECONDS = 20


@click.command()
@click.option("--mode", "modes", type=click.Choice(MODES), multiple=True, default=MODES)
@click.option("--warm", is_flag=True, help="Use the solver as already compiled: no first start.")
def main(modes: tuple[str, ...], warm: bool) -> None:
    """Measure a throw-away league. A start lasts from the command until /readyz answers 200."""
    columns = [measure(mode, warm) for mode in modes]
    click.echo(f"| | {' | '.join(modes)} |\n|---|{'--:|' * len(modes)}")
    for row in columns[0]:
        click.echo(f"| {row} | {' | '.join(column[row] for column in columns)} |")


def measure(mode: str, warm: bool) -> dict[str, str]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        kinds = (Postgres, Redis) if mode == "postgres" else ()
        servers = [stack.enter_context(kind()) for kind in kinds]
        cache = {} if warm else {"NUMBA_CACHE_DIR": folder / "cache"}
        service = Service(folder, *servers, PATIENCE_THROTTLE="off", **cache)

        began = time.monotonic()
        stack.enter_context(service)
        first_start = time.monotonic() - began
        service.stop()
        began = time.monotonic()
        service.start()
        later_start = time.monotonic() - began

        first_result = seconds_to_rank(service)
        wait_for(lambda: is_scheduled(service), seconds=300)
        cpu, memory = idle_use(service)
        results = [seconds_to_rank(service) for _ in range(RESULTS)]
    return {
        "Start on an empty folder" if warm else "First start": f"{first_start:.1f} s",
        "Later start": f"{later_start:.1f} s",
        "Submission to rank, first after a start": f"{1000 * first_result:.0f} ms",
        f"Submission to rank, median of {RESULTS}": f"{1000 * statistics.median(results):.0f} ms",
        f"Submission to rank, slowest of {RESULTS}": f"{1000 * max(results):.0f} ms",
        "Idle CPU, all processes, of one core": f"{cpu:.1%}",
        "Memory, all processes (PSS)": f"{memory / 1e6:.0f} MB",
    }


def seconds_to_rank(service: Service) -> float:
    player = service.api().guest()
    challenge = todays(player)
    moves = first_moves(challenge)
    began = time.monotonic()
    once_ranked(player, player.submit(challenge["id"], moves))
    return time.monotonic() - began


def is_scheduled(service: Service) -> bool:
    """Tomorrow's deals are made, so the workers have nothing left to do."""
    with service.database() as database:
        days = database.execute("SELECT count(*) FROM games_challenge GROUP BY date").fetchall()
    time.sleep(0.5)
    return len(days) == 2 and days[0] == days[1]


def idle_use(service: Service) -> tuple[float, int]:
    supervisor = psutil.Process(service.process.pid)
    family = [supervisor, *supervisor.children(recursive=True)]

    def cpu_seconds() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in family)

    def is_quiet() -> bool:  # the stocks of deals and puzzles are full
        before = cpu_seconds()
        time.sleep(2)
        return cpu_seconds() - before < 0.2

    wait_for(is_quiet, seconds=300)
    before = cpu_seconds()
    time.sleep(IDLE_SECONDS)
    share = (cpu_seconds() - before) / IDLE_SECONDS
    return share, sum(process.memory_full_info().pss for process in family)


if __name__ == "__main__":
    main()

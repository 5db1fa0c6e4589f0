"""Starting, idling and answering. From the repository's root: python -m benchmarks.startup"""

import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import click
import psutil

from benchmarks.league import HERE, cpu_seconds, is_scheduled, running_release
from benchmarks.load import Call, Connection
from tests.ops.steps import RULESET, first_moves
from tests.support.servers import Postgres, Redis, wait_for

SAMPLES = 20
PAUSE_SECONDS = 0.13  # between samples, and out of step with any polling
QUIET_SECONDS = 11  # longer than beat takes to notice work


@click.command()
@click.option("--mode", type=click.Choice(["embedded", "postgres"]), default="embedded")
@click.option("--earlier", type=click.Path(exists=True, path_type=Path), help="Another checkout.")
@click.option("--warm", is_flag=True, help="Use the solver as already compiled: no first start.")
@click.option("--idle-seconds", default=60, show_default=True, help="Beat's cycle is a minute.")
def main(mode: str, earlier: Path | None, warm: bool, idle_seconds: int) -> None:
    """Measure a throw-away league. A start lasts from the command until /readyz answers 200."""
    with ExitStack() as stack:
        leagues = [League(each, mode, warm, stack) for each in (earlier, HERE) if each]
        for league in leagues:
            league.leave_the_best_line()
            wait_for(partial(is_scheduled, league.service), seconds=300, pause=0.5)
        backups = leagues[-1].service.folder / "data" / "backups"
        wait_for(lambda: any(backups.glob("*.gz")), seconds=300, pause=0.5)  # due after a minute
        wait_for(lambda: max(cpu_percents(leagues, QUIET_SECONDS)) < 15, seconds=300)
        for league, percent in zip(leagues, cpu_percents(leagues, idle_seconds), strict=True):
            league.add("Idle CPU, % of one core", percent)
            league.add("Submission to rank, first after idling, ms", league.ms_to_rank())
            league.add("Hint, first after idling, ms", league.ms_to_hint())
        for _ in range(SAMPLES):
            for league in leagues:
                league.add(f"Submission to rank, median of {SAMPLES}, ms", league.ms_to_rank())
                league.leave_the_best_line()
                league.add(f"Hint, median of {SAMPLES}, ms", league.ms_to_hint())
        for league in leagues:  # so that this checkout shares no library with the earlier one
            league.add("Memory (PSS), MB", league.megabytes())
            league.service.stop()
    names = ["Earlier", "This checkout", "Ratio"] if earlier else ["This checkout"]
    click.echo(f"| {mode} | {' | '.join(names)} |\n|---|{'--:|' * len(names)}")
    for row in leagues[0].figures:
        figures = [statistics.median(league.figures[row]) for league in leagues]
        figures += [figures[1] / figures[0]] if earlier else []
        click.echo(f"| {row} | {' | '.join(f'{each:.3g}' for each in figures)} |")


class League:
    def __init__(self, checkout: Path, mode: str, warm: bool, stack: ExitStack) -> None:
        self.figures: dict[str, list[float]] = {}
        self._decks = count(1)
        kinds = (Postgres, Redis) if mode == "postgres" else ()
        self._servers = [stack.enter_context(kind()) for kind in kinds]
        settings = {"PATIENCE_THROTTLE": "off"}
        if not warm:
            settings["NUMBA_CACHE_DIR"] = stack.enter_context(tempfile.TemporaryDirectory())

        began = time.monotonic()
        self.service = stack.enter_context(running_release(checkout, *self._servers, **settings))
        self.add("Start on an empty folder, s" if warm else "First start, s", _since(began))
        self.service.stop()
        began = time.monotonic()
        self.service.start()
        self.add("Later start, s", _since(began))
        self.add("Later start, CPU s", cpu_seconds(psutil.Process(self.service.process.pid)))
        self.add("Submission to rank, first after a start, ms", self.ms_to_rank())

    def add(self, row: str, figure: float) -> None:
        self.figures.setdefault(row, []).append(figure)

    def ms_to_rank(self) -> float:
        ask = self._new_guest()
        daily = next(each for each in ask("/challenges")["results"] if each["ruleset"] == RULESET)
        submit = partial(ask, f"/challenges/{daily['id']}/submissions", moves=first_moves(daily))
        return _ms_until(submit, lambda result: ask(f"/submissions/{result['id']}")["rank"])

    def leave_the_best_line(self) -> None:
        """In a new practice game, since only there does a hint need a worker."""
        ask = self._new_guest()
        game = ask("/attempts", ruleset=RULESET, number=next(self._decks))
        path = f"/attempts/{game['id']}"
        wait_for(lambda: ask(path)["par"] is not None)
        best = ask(f"{path}/hints", version=0)["move"]
        ask(f"{path}/moves", version=0, move=min(set(game["legal_moves"]) - {best}))
        self._game = ask, path

    def ms_to_hint(self) -> float:
        ask, path = self._game
        request = partial(ask, f"{path}/hints", version=1)
        return _ms_until(request, lambda hint: ask(f"/hints/{hint['id']}")["status"] == "ready")

    def _new_guest(self) -> Callable[..., Any]:
        """Each request has a new connection, since the server closes one that idles."""

        def ask(token: str | None, path: str, **body: Any) -> Any:
            return Connection(self.service.port).json(Call(f"/api/v1{path}", token, body or None))

        guest = Connection(self.service.port).json(Call("/api/v1/players", body={}))
        return partial(ask, guest["token"])

    def cpu_seconds(self) -> float:
        """With Postgres and Redis, if it has them."""
        parts = (self.service, *self._servers)
        return sum(cpu_seconds(psutil.Process(each.process.pid)) for each in parts)

    def megabytes(self) -> float:
        head = psutil.Process(self.service.process.pid)
        family = (head, *head.children(recursive=True))
        return sum(process.memory_full_info().pss for process in family) / 1e6


def cpu_percents(leagues: list[League], seconds: int) -> list[float]:
    before = {league: league.cpu_seconds() for league in leagues}
    time.sleep(seconds)
    return [100 * (league.cpu_seconds() - before[league]) / seconds for league in leagues]


def _ms_until(request: Callable[[], Any], is_answered: Callable[[Any], object]) -> float:
    time.sleep(PAUSE_SECONDS)
    began, reply = time.monotonic(), request()
    wait_for(lambda: is_answered(reply), seconds=120, pause=0.002)
    return 1000 * _since(began)


def _since(began: float) -> float:
    return time.monotonic() - began


if __name__ == "__main__":
    main()

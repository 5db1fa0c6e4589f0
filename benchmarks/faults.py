"""The long fault run. From the repository's root: python -m benchmarks.faults"""

import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack

import click

from tests.ops.fault_run import MAX_RESULTS, NO_REPLY, SETTINGS, SOCKETS, Episode, fault_run
from tests.support.servers import Postgres, Redis
from tests.support.service import Service

MODES = ("postgres", "embedded")


@click.command()
@click.option("--mode", "modes", type=click.Choice(MODES), multiple=True, default=MODES)
@click.option(
    "--results", type=click.IntRange(1, MAX_RESULTS), default=MAX_RESULTS, show_default=True
)
@click.option("--rounds", type=click.IntRange(1, 10), default=3, show_default=True)
@click.option("--outage", type=click.IntRange(1, 60), default=12, help="Seconds. [default: 12]")
def main(modes: tuple[str, ...], results: int, rounds: int, outage: int) -> None:
    """Inflict every fault, each round, on a throw-away league while guests submit results."""
    for mode in modes:
        began = time.monotonic()
        with ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            kinds = (Postgres, Redis) if mode == "postgres" else ()
            servers = [stack.enter_context(kind()) for kind in kinds]
            service = stack.enter_context(Service(folder, *servers, **SETTINGS))
            episodes, load = fault_run(
                service, results=results, rounds=rounds, outage_seconds=outage
            )
        in_events = sum(each.challenge not in load.games for each in load.acknowledged)
        click.echo(
            f"\n{mode}: all {len(load.acknowledged):,} acknowledged results ranked once,"
            f" {in_events:,} of them in {len(load.events)} events, and the recount agrees."
            f" {SOCKETS} sockets got {load.messages:,} messages, and each heard its event end."
            f" It took {(time.monotonic() - began) / 60:.1f} minutes.\n"
        )
        report(episodes)


def report(episodes: list[Episode]) -> None:
    by_fault = defaultdict(list)
    for episode in episodes:
        by_fault[episode.name].append(episode)
    click.echo("| Fault | Requests | 503 | No reply | Median ms | Slowest ms | Ranking again, s |")
    click.echo("|---|--:|--:|--:|--:|--:|--:|")
    for name, rounds in by_fault.items():
        requests = [request for episode in rounds for request in episode.requests]
        statuses = [status for status, _ in requests]
        times = [1000 * seconds for status, seconds in requests if status != NO_REPLY]
        click.echo(
            f"| {name} | {len(requests):,} | {statuses.count(503)} | {statuses.count(NO_REPLY)}"
            f" | {statistics.median(times):.0f} | {max(times):.0f}"
            f" | {max(episode.recovery_seconds for episode in rounds):.1f} |"
        )


if __name__ == "__main__":
    main()

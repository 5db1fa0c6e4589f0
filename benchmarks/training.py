"""Mining puzzles, confirming them, and serving from stock. Run: python -m benchmarks.training"""

import random
import statistics
import tempfile
import time
from collections import Counter
from itertools import count, islice

import click

from benchmarks.load import Call, Connection, RefusedError
from cardrules import solver
from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from cardrules.solver.puzzles import Ending, mine_random_deck
from tests.support.servers import Postgres, Redis, wait_for
from tests.support.service import Service
from tests.training.confirming import faults_of

FACE_UP = [ruleset for ruleset in RULESETS.values() if not ruleset.hidden_cards]
RULESET = "all-in-a-row"
PLAYERS = 10  # who take turns


def mine(ruleset: Ruleset, puzzles: int, seed: int) -> tuple[list[Ending], float]:
    """The puzzles, and how many were mined in a second of CPU time."""
    rng, started = random.Random(seed), time.process_time()
    found = filter(None, (mine_random_deck(ruleset, rng) for _ in count()))
    endings = list(islice(found, puzzles))
    return endings, puzzles / (time.process_time() - started)


def mine_and_confirm(puzzles: int, seed: int) -> None:
    solver.warm_up(FACE_UP)
    confirmed, seconds = 0, 0.0
    for index, ruleset in enumerate(FACE_UP):
        mine(ruleset, 1, seed=0)  # loads the kernels that only an ending needs
        share = len(range(index, puzzles, len(FACE_UP)))
        endings, rate = mine(ruleset, share, seed)
        faults = [faults_of(ruleset, ending) for ending in endings]
        confirmed, seconds = confirmed + faults.count([]), seconds + share / rate
        length = statistics.median(len(ending.solution) for ending in endings)
        untrue = dict(Counter(fault for each in faults for fault in each))
        click.echo(
            f"{ruleset.id:20} {rate:4.0f} a second, median {length:g} moves, "
            f"{faults.count([])} of {share} confirmed {untrue or ''}"
        )
    click.echo(f"{'All':20} {puzzles / seconds:4.0f} a second, {confirmed} of {puzzles} confirmed")


def serve(requests: int) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres() as postgres,
        Redis() as redis,
        Service(folder, postgres, redis, PATIENCE_THROTTLE="off", PATIENCE_STOCK=12) as service,
    ):
        started = time.monotonic()
        wait_for(lambda: is_stocked(service), seconds=600, pause=0.25)
        click.echo(f"Stocks were full {time.monotonic() - started:.0f} s after /readyz")
        connection = Connection(service.port)
        tokens = [service.api().guest().player["token"] for _ in range(PLAYERS)]
        for name, path, more in [
            ("Next puzzle", "puzzles/next", {}),
            ("Hard practice deal", "attempts", {"difficulty": "hard"}),
            ("Plain practice deal", "attempts", {}),
        ]:
            times, refused = [], 0
            for turn in range(requests):
                call = Call(f"/api/v1/{path}", tokens[turn % PLAYERS], {"ruleset": RULESET, **more})
                try:
                    times.append(1000 * connection.seconds(call))
                except RefusedError:
                    refused += 1
            click.echo(
                f"{name:20} median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms, "
                f"{refused} of {requests} refused"
            )


def is_stocked(service: Service) -> bool:
    with service.database() as database:
        [(stocks, due)] = database.execute("SELECT count(*), count(due_at) FROM training_stock")
    return stocks > 0 and due == 0


@click.command(help=__doc__)
@click.option("--puzzles", default=1000, show_default=True, type=click.IntRange(len(FACE_UP)))
@click.option("--requests", default=100, show_default=True, type=click.IntRange(0))
@click.option("--seed", default=2, show_default=True, help="The miner was tuned on seed 1.")
def main(puzzles: int, requests: int, seed: int) -> None:
    mine_and_confirm(puzzles, seed)
    if requests:
        serve(requests)


if __name__ == "__main__":
    main()

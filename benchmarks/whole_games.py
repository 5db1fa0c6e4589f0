"""Parts of `benchmarks.service` that play distinct games of Accordion, as players would."""

import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from itertools import count, islice
from typing import Any

import click

from benchmarks.league import League, cpu_seconds, token_of
from benchmarks.load import Call, Connection
from cardrules.registry import RULESETS
from cardrules.solver.positions import deal
from cardrules.solver.search import SKILLS
from tests.support.servers import wait_for
from tests.support.service import paused

GAMES = 200
QUEUED_REVIEWS = 1500
SAMPLES = 60
PLAYING_AT_ONCE = 8
BATCH_STEPS = 25  # as the web client sends them

_players = count(1001)  # the first make the moves of `throughput`
_GROWING = (
    "games_attempt",
    "leaderboards_submission",
    "leaderboards_review",
    "leaderboards_standing",
)


def review_queue(league: League) -> None:
    """From submission to rank on one host, with the review worker busy and paused by turns."""
    challenge, connection = league.todays("accordion"), Connection(league.service.port)
    worker = league.service.child("review")

    def submit() -> Call:
        player, path = next(_players), f"/api/v1/challenges/{challenge['id']}/submissions"
        body = {"moves": _game(challenge, player)}
        result = connection.json(Call(path, token_of(player), body))
        return Call(f"/api/v1/submissions/{result['id']}", token_of(player))

    def is_ranked(result: Call) -> bool:
        return bool(connection.json(result)["rank"])

    def seconds_to_rank(reviewing: bool) -> float:
        with nullcontext() if reviewing else paused(worker):
            started, result = time.perf_counter(), submit()
            wait_for(partial(is_ranked, result), pause=0.002)
            return time.perf_counter() - started

    with paused(worker):
        for result in [submit() for _ in range(QUEUED_REVIEWS)]:
            wait_for(partial(is_ranked, result))
            connection.json(result._replace(path=f"{result.path}/review"))  # this asks for one
    turns = [(seconds_to_rank(False), seconds_to_rank(True)) for _ in range(SAMPLES)]
    quiet, busy = (1000 * statistics.median(times) for times in zip(*turns, strict=True))
    click.echo(
        f"{quiet:.0f} ms paused and {busy:.0f} ms busy: {busy / quiet:.2f}x, "
        f"with {_reviews_due(league):,} reviews still waiting"
    )


def cost(league: League) -> None:
    """What one visit costs: Today, a game in batches, its result, review and board."""
    wait_for(lambda: not _reviews_due(league), seconds=600, pause=1)
    visit = partial(_visit, league.service.port, league.todays("accordion"))
    with ThreadPoolExecutor(PLAYING_AT_ONCE) as pool:
        list(pool.map(visit, islice(_players, 2 * PLAYING_AT_ONCE)))  # what is done only once
        before = _usage(league)
        moves = sum(pool.map(visit, islice(_players, GAMES)))
    wait_for(lambda: not _reviews_due(league), seconds=600, pause=1)
    click.echo(f"{'Moves':36} {moves / GAMES:.0f}")
    for name, used in (_usage(league) - before).items():
        click.echo(f"{name:36} {used / GAMES:,.1f}")


def _visit(port: int, challenge: dict[str, Any], player: int) -> int:
    connection, moves = Connection(port), _game(challenge, player)

    def call(path: str, body: dict[str, Any] | None = None) -> Any:
        return connection.json(Call(f"/api/v1/{path}", token_of(player), body))

    call("today")
    today = f"challenges/{challenge['id']}"
    attempt = "attempts/{id}".format(**call(f"{today}/attempts", {}))
    for made in range(0, len(moves), BATCH_STEPS):
        call(f"{attempt}/steps", {"version": made, "steps": moves[made : made + BATCH_STEPS]})
    result = "submissions/{id}".format(**call(f"{attempt}/finish", {"version": len(moves)}))
    wait_for(lambda: call(result)["rank"], pause=0.25)
    for path in (f"{result}/replay", f"{result}/review", f"{today}/leaderboard?limit=1"):
        call(path)
    return len(moves)


def _game(challenge: dict[str, Any], player: int) -> list[str]:
    position = deal(RULESETS["accordion"], tuple(challenge["deck"]))
    return position.simulate(player % SKILLS, seed=player)[1]


def _usage(league: League) -> Counter[str]:
    used = Counter[str]()
    for name, process in league.tiers("web", "verify", "review").items():
        used[f"CPU, {name}, ms"] = round(1000 * cpu_seconds(process))
    [(used["Write-ahead log, bytes"],)] = league.query("SELECT pg_current_wal_lsn() - '0/0'")
    for table in _GROWING:
        [(used[f"{table}, bytes"],)] = league.query(f"SELECT pg_total_relation_size('{table}')")
    return used


def _reviews_due(league: League) -> int:
    [(due,)] = league.query("SELECT count(due_at) FROM leaderboards_review")
    return int(due)

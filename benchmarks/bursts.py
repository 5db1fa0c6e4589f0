"""Parts of `benchmarks.service` in which many results arrive at once."""

import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import click
import psutil

from benchmarks.league import League, cpu_seconds, token_of
from benchmarks.load import ROUNDS, Call, Connection, requests_a_second
from cardrules import solver
from cardrules.registry import RULESETS
from tests.support.servers import wait_for
from tests.support.service import paused

BURST = 5000
MOST_A_SECOND = 6000  # more results than any server here takes

_PENDING = "SELECT count(*) FROM leaderboards_submission WHERE due_at IS NOT NULL"
_QUEUED = "SELECT count(*) FROM leaderboards_standingschange"
# The keys of boards' locks begin at 2^32, and Postgres shows a key's upper half as `classid`.
_WAITING = """
    SELECT DISTINCT CASE WHEN locktype <> 'advisory' THEN locktype WHEN classid = 1 THEN 'board'
                         ELSE 'advisory ' || objid END
    FROM pg_locks WHERE NOT granted
"""
_FILL = """
from benchmarks import population
from leaderboards.queues import VERIFY
for kind in {kinds}:
    population.add_pending_results(kind, {results})
population.settle()
for _ in range(2):
    VERIFY.enqueue()
"""


class Transcripts:
    """Turns of whole games of All in a Row, each a new player's, with every worker running."""

    def __init__(self, league: League, seconds: int, turns: int = ROUNDS) -> None:
        self._league, self._seconds, self._turns = league, seconds, turns
        self._challenge = league.todays("all-in-a-row")
        self._line = solver.solve(RULESETS["all-in-a-row"], tuple(self._challenge["deck"])).line
        self._lags: list[float] = []
        self.players = range(1, 1)

    def a_second(self) -> float:
        """It returns once the workers are idle, so that they take nothing from the next turn."""
        most = min(self._league.players // self._turns, MOST_A_SECOND * self._seconds)
        self.players = range(self.players.stop, self.players.stop + most)
        path = f"/api/v1/challenges/{self._challenge['id']}/submissions"
        calls = [
            Call(path, token_of(player), {"moves": self._line[: 23 + player % 30]})
            for player in self.players
        ]
        rate = requests_a_second(self._league.service.port, calls, self._seconds, once_each=True)
        self._lags.append(_seconds_until_none(self._league, _PENDING, _QUEUED))
        return rate

    def summary(self) -> str:
        slug = self._challenge["id"]
        [(stored,)] = self._league.query(
            f"""SELECT count(*) FROM leaderboards_submission
                WHERE challenge_id = (SELECT id FROM games_challenge WHERE slug = '{slug}')"""
        )
        board = Call(f"/api/v1/challenges/{slug}/leaderboard")
        ranked = Connection(self._league.service.port).json(board)["count"]
        return (
            f"{ranked:,} of {stored:,} transcripts are ranked. The board and the standings had "
            f"each turn's last within {max(self._lags):.2f} s."
        )


def burst(league: League) -> None:
    """Results that one verify worker ranks, with a burst waiting for it."""
    worker = league.service.child("verify")
    postgres = psutil.Process(league.service.postgres.process.pid)
    for name, kind in {"A daily": "daily", "An event": "event"}.items():
        with paused(worker):
            league.service.shell(_FILL.format(kinds=[kind], results=BURST))
            before = [cpu_seconds(each) for each in (worker, postgres)]
        ranked = _seconds_until_none(league, _PENDING)
        counted = ranked + _seconds_until_none(league, _QUEUED)
        ours, theirs = (
            1000 * (cpu_seconds(each) - used) / BURST
            for each, used in zip((worker, postgres), before, strict=True)
        )
        click.echo(
            f"{name:36} {BURST / ranked:5.0f}/s, or {BURST / counted:.0f}/s with any standings; "
            f"CPU for each: worker {ours:.2f} ms, Postgres {theirs:.2f} ms"
        )


def side_by_side(league: League) -> None:
    """Two verify workers: the share of the time for which Postgres shows one waiting for a lock."""
    cases = {
        "One daily": ["daily"],
        "Two dailies": ["daily", "daily"],
        "A daily and an event": ["daily", "event"],
        "Two events": ["event", "event"],
    }
    first = league.service.child("verify")
    with _another_worker(league) as second, league.service.database() as database:
        for name, kinds in cases.items():
            with paused(first), paused(second):
                league.service.shell(_FILL.format(kinds=kinds, results=BURST // len(kinds)))
            looks, waits, started = 0, Counter[str](), time.perf_counter()
            while database.execute(f"SELECT ({_PENDING}) + ({_QUEUED})").fetchone()[0]:
                for _ in range(20):
                    looks += 1
                    waits.update(lock for (lock,) in database.execute(_WAITING))
                    time.sleep(0.002)
            rate, same_board = BURST / (time.perf_counter() - started), waits.pop("board", 0)
            click.echo(
                f"{name:36} on the same board {same_board / looks:.0%}, for any other lock "
                f"{waits.total() / looks:.1%} {dict(waits)}; {rate:.0f} results/s"
            )


def bystander(league: League) -> None:
    """With one verify worker, a daily result that is sent behind an event's burst."""
    worker = league.service.child("verify")
    with paused(worker):
        league.service.shell(_FILL.format(kinds=["event"], results=BURST))
        challenge = league.todays("accordion-strict")["id"]
        sent = Call(f"/api/v1/challenges/{challenge}/submissions", token_of(1), {"moves": []})
        connection = Connection(league.service.port)
        result = Call(f"/api/v1/submissions/{connection.json(sent)['id']}", token_of(1))
    started = time.perf_counter()
    wait_for(lambda: connection.json(result)["rank"])
    waited = time.perf_counter() - started
    whole = waited + _seconds_until_none(league, _PENDING)
    click.echo(f"Ranked after {waited:.2f} s; the event's {BURST:,} after {whole:.2f} s")


@contextmanager
def _another_worker(league: League) -> Iterator[psutil.Process]:
    service, first = league.service, league.service.child("verify")
    command = [sys.executable, "-m", "celery", "--app=config", "worker", "--queues=verify"]
    command += ["--pool=solo", "--hostname=second", "--without-gossip", "--without-mingle"]
    with subprocess.Popen(command, env=service.environment, stdout=subprocess.DEVNULL) as worker:
        try:
            with paused(first):  # until the new one has started
                service.shell(_FILL.format(kinds=["daily"], results=1))
                _seconds_until_none(league, _PENDING)
            yield psutil.Process(worker.pid)
        finally:
            worker.terminate()


def _seconds_until_none(league: League, *counts: str) -> float:
    started, total = time.perf_counter(), "SELECT " + " + ".join(f"({each})" for each in counts)
    with league.service.database() as database:
        wait_for(lambda: not database.execute(total).fetchone()[0], seconds=300)
    return time.perf_counter() - started

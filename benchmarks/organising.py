"""Seasons, the results file and webhooks. Run: python -m benchmarks.organising [PART]...

Each part starts a service of its own, on Postgres and Redis.
"""

import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import partial
from threading import Event
from typing import Any

import click
import psutil

from benchmarks.league import running_on_postgres, token_of
from benchmarks.load import Call, Connection
from tests.ops.steps import rank_a_result, todays
from tests.support.servers import Postgres, Redis, wait_for
from tests.support.service import Service
from tests.support.webhooks import Endpoint

READS = 300
SEASON_DAYS = 10
LONGEST_COUNT_SECONDS = 45
NOTICES_A_STEP = 10
STEP_HOURS = 4

Figures = Iterator[tuple[str, str]]

# The first day's results are copied to the others. No row can break a key, so none is checked.
_FILL_DAYS = """
from django.db import connection
from benchmarks import population
cursor = connection.cursor()
cursor.execute("SET session_replication_role = replica")
population.add_players({players})
first, *others = [population.add_challenge(days_ago=2 + n) for n in range({days})]
Screening.objects.update_or_create(pk=1, defaults=dict(done_up_to={days} * {playing}))
population.add_results(first, {playing})
for other in others:
    cursor.execute(
        '''INSERT INTO leaderboards_submission (player_id, deal_id, challenge_id, ranked, moves,
             score, points, submitted_at, verified_at, status, division, held_because, tries)
           SELECT player_id, %s, %s, ranked, '', score, points, submitted_at, verified_at, status,
             division, held_because, tries
           FROM leaderboards_submission WHERE challenge_id = %s''',
        [other.deal_id, other.pk, first.pk],
    )
    histogram = Board.objects.get(challenge=first).histogram
    Board.objects.create(challenge=other, division="people", histogram=histogram)
"""
# The same made-up totals in both, so that only the kind of period differs.
_FILL_STANDINGS = """
from league.settings import local_date
population.add_all_time_standings({players})
month = Table.objects.get(period="all")
Table.objects.filter(pk=month.pk).update(period=local_date().isoformat()[:7])
season = Season.objects.create(name="Now", first_day=local_date(), last_day=local_date())
table = Table.objects.create(
    period=season.period, scope=month.scope, division=month.division, players=month.players
)
for name, columns in dict(standing="player_id, points, games", pointscount="slot, players").items():
    cursor.execute(
        f"INSERT INTO leaderboards_{{name}} (table_id, {{columns}})"
        f" SELECT %s, {{columns}} FROM leaderboards_{{name}} WHERE table_id = %s",
        [table.pk, month.pk],
    )
"""
_SETTLE = "population.settle()"
_MAKE_SEASON = f"""
from datetime import timedelta
from leaderboards.ranking.seasons import create_season
from league.settings import local_date
create_season("Past", local_date() - timedelta({SEASON_DAYS + 1}), local_date() - timedelta(2))
"""
_ADD_WEBHOOK = """
from notifications.webhooks.changes import add_webhook
add_webhook(address={address!r}, types=["result.ranked"])
"""


def seasons(scale: float) -> Figures:
    players = round(1_000_000 * scale)
    sizes = {"players": players, "days": SEASON_DAYS, "playing": players // SEASON_DAYS}
    with running_on_postgres() as service:
        service.shell((_FILL_DAYS + _FILL_STANDINGS + _SETTLE).format(**sizes))
        yield from _reading_standings(service, players)
        yield from _counting_a_season(service, players)


def _reading_standings(service: Service, players: int) -> Figures:
    """Signed in as random players, so that each reply has a rank of its own to find."""
    connection, rng = Connection(service.port), random.Random(1)
    for page, query in {"top": "", "around me": "&around=me"}.items():
        paths = {kind: f"/api/v1/standings?period={kind}{query}" for kind in ("month", "season")}
        month, season = (connection.json(Call(path, token_of(1))) for path in paths.values())
        assert month["results"] == season["results"] != []
        seconds = defaultdict(list)
        for _ in range(READS):
            for kind in rng.sample(list(paths), 2):
                call = Call(paths[kind], token_of(rng.randint(1, players)))
                seconds[kind].append(connection.seconds(call))
        month, season = (1000 * statistics.median(seconds[kind]) for kind in paths)
        yield (
            f"Standings of {players:,}, {page}, median",
            f"season {season:.1f} ms, month {month:.1f} ms: {season / month:.2f}×",
        )


def _counting_a_season(service: Service, results: int) -> Figures:
    """Results are sent one after another, and the database says how long each waited."""

    def longest_wait(until: Callable[[], object], seconds: int) -> str:
        ids, deadline = [], time.monotonic() + seconds
        while not ids or (time.monotonic() < deadline and not until()):
            ids.append(_rank_one(service))
        waits = "SELECT max(verified_at - submitted_at) FROM leaderboards_submission"
        longest = _one(service, f"{waits} WHERE id >= {ids[0]}").total_seconds()
        return f"{longest:.2f} s, of {len(ids)} results"

    def is_counted() -> bool:
        return not _one(service, "SELECT count(*) FROM leaderboards_backfill")

    _rank_one(service)
    yield "Longest wait to be ranked, with no season to count", longest_wait(lambda: False, 10)
    service.shell(_MAKE_SEASON)
    yield "The same while one is counted", longest_wait(is_counted, LONGEST_COUNT_SECONDS)
    counted = _one(
        service,
        """SELECT sum(games) FROM leaderboards_standing JOIN leaderboards_table t ON t.id = table_id
           WHERE scope = 'overall'
             AND period = (SELECT 'season-' || max(id) FROM leaderboards_season)""",
    )
    yield "Past results counted by then", f"{counted:,} of {results:,}"


def results_file(scale: float) -> Figures:
    players, days = round(10_000 * scale), 365
    with running_on_postgres() as service:
        service.shell((_FILL_DAYS + _SETTLE).format(players=players, days=days, playing=players))
        connection, web = Connection(service.port), service.child("web").children()
        last = date.fromisoformat(todays(service.api())["date"])
        peaks = []
        for length in (days // 10, days):
            since, started = last - timedelta(days=length + 1), time.perf_counter()
            reply = connection.open(Call(f"/api/v1/results.csv?since={since}"))
            lines = peak = 0
            while chunk := reply.read(2**16):
                lines += chunk.count(b"\n")
                peak = max(peak, *(process.memory_info().rss for process in web))
            assert lines == 1 + length * players, lines
            peaks.append(peak)
            yield (
                f"/results.csv, {length} days of {players:,} players",
                f"{time.perf_counter() - started:.1f} s, web process's peak {peak / 2**20:.0f} MiB",
            )
        yield "Peak memory, a year against a tenth of it", f"{peaks[1] / peaks[0]:.2f}×"


def outage(scale: float) -> Figures:
    """Hours pass by moving the rows' times back. The worker is killed as it awaits a reply."""
    variables = {"PATIENCE_THROTTLE": "off", "PATIENCE_PRIVATE_WEBHOOKS": "on"}
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres() as postgres,
        Redis() as redis,
        Service(folder, postgres, redis, **variables) as service,
        Endpoint() as endpoint,
    ):
        service.shell(_ADD_WEBHOOK.format(address=endpoint.address))
        endpoint.status, results = 503, set()
        for hour in range(0, 24, STEP_HOURS):
            count = max(1, round(NOTICES_A_STEP * scale))
            results |= {_rank_one(service) for _ in range(count)}
            if hour == 12:
                _kill_while_sending(service, endpoint)
            _pass_hours(service)
            wait_for(partial(_have_all_been_tried, service, len(results)), pause=0.2)
        endpoint.status = 204
        _kill_while_sending(service, endpoint)
        _pass_hours(service)
        pending = "SELECT count(due_at) FROM league_delivery"
        wait_for(lambda: not _one(service, pending), pause=0.2)
    arrived = {each.json["data"]["submission"] for each in endpoint.accepted}
    ids = {(each.id, each.json["data"]["submission"]) for each in endpoint.received}
    yield (
        "Notices that arrived, after over a day down and two kills",
        f"{len(arrived)} of {len(results)}",
    )
    yield "Tries, and the ids that they had", f"{len(endpoint.received)}, {len(ids)}"
    assert arrived == results
    assert len(ids) == len(dict(ids)) == len(results)


def _kill_while_sending(service: Service, endpoint: Endpoint) -> None:
    sending, killed = Event(), Event()

    def hold(_: object) -> None:
        sending.set()
        killed.wait(60)

    endpoint.answer = hold
    _pass_hours(service)
    wait_for(sending.is_set)
    worker = service.child("webhooks")
    worker.kill()
    endpoint.answer = None
    killed.set()
    psutil.wait_procs([worker], timeout=30)


def _pass_hours(service: Service) -> None:
    earlier = {
        name: f"{name} = {name} - interval '{STEP_HOURS} h'" for name in ("due_at", "queued_at")
    }
    with service.database() as database:
        database.execute(f"UPDATE league_delivery SET {', '.join(earlier.values())}")
        database.execute(f"UPDATE league_webhook SET {earlier['due_at']}")


def _have_all_been_tried(service: Service, count: int) -> bool:
    later = "SELECT count(*) FROM league_delivery WHERE due_at > now() AND reply <> ''"
    return bool(_one(service, later) == count)


def _rank_one(service: Service) -> int:
    _, result = rank_a_result(service.api())
    return int(result["id"])


def _one(service: Service, sql: str) -> Any:
    with service.database() as database:
        return database.execute(sql).fetchone()[0]


PARTS = {"seasons": seasons, "results": results_file, "outage": outage}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--scale", type=click.FloatRange(0.01, 1), default=1.0, help="Of the full size.")
def main(parts: tuple[str, ...], scale: float) -> None:
    for name in parts or PARTS:
        for label, figure in PARTS[name](scale):
            click.echo(f"{label}: {figure}")


if __name__ == "__main__":
    main()

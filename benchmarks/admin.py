"""Every admin page in a large league beside a small one, and the speed of flagging.

The two leagues are two schemas of one throw-away Postgres. Pages are served in this process.
"""

import os
import statistics
import tempfile
import time
from datetime import timedelta
from typing import TYPE_CHECKING

import click
import django
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from tests.support.servers import Postgres

if TYPE_CHECKING:
    from events.models import Event
    from players.models import Player

SMALL = 1000
SAMPLES = 25
SCREENED = 50_000

# One result in 16 is held, and as many are pending, void, flagged and logged. So every list is
# a full page in both leagues, and a thousand times as long in the large one.
_TROUBLE = [
    """UPDATE leaderboards_submission
       SET status = (ARRAY['held', 'pending', 'void'])[1 + id % 16], division = '', points = 0
       WHERE id % 16 < 3""",
    """INSERT INTO staff_flag (submission_id, kind, evidence, raised_at, is_dismissed)
       SELECT id, 'fast', 'Synthetic', now(), false FROM leaderboards_submission
       WHERE id % 16 = 3""",
    """INSERT INTO staff_action (at, by, summary, reason, topic, subject_id, player_id, before,
         is_superseded)
       SELECT now(), '', 'Voided', 'Synthetic', 'result', id, player_id, '{"status": "held"}', false
       FROM leaderboards_submission WHERE status = 'void'""",
    """INSERT INTO games_deal (ruleset, deck, origin, created_at, floor, line, difficulty,
         simulated_scores, tries)
       SELECT 'accordion', id::text, 'practice', now(), 0, '', '', '{}', 0
       FROM leaderboards_submission WHERE id % 4 = 0""",
]

# A cancelled event or race for every 8 players, each with a deal.
_EVENTS = [
    """INSERT INTO events_event (id, kind, name, code, host_id, audience, created_at, rulesets,
         difficulty, tie_break, allows_bots, is_locked, minutes, starts_when_ready, repeats_weekly,
         is_ready, is_announced, is_cancelled, is_final, is_rated, tries)
       SELECT gen_random_uuid(), (ARRAY['event', 'race'])[1 + id / 8 % 2], 'Event ' || id, id::text,
         id, 'link', now() - id * interval '1 second', 'accordion', '', 'time', false, false, 5,
         false, false, true, true, true, true, false, 0
       FROM players_player WHERE id % 8 = 0""",
    """INSERT INTO events_eventtally (event_id, players, revision)
       SELECT id, 0, 0 FROM events_event""",
    """INSERT INTO games_deal (ruleset, deck, origin, created_at, floor, line, difficulty,
         simulated_scores, tries)
       SELECT 'accordion', id::text, 'event', now(), 0, '', '', '{}', 0 FROM events_event""",
]
_ENTRANTS = """
    INSERT INTO events_entrant (event_id, player_id, joined_at, has_left, is_removed, total, tie,
      milliseconds, undos, results, event_kind, event_created_at, is_bot, kept_games)
    SELECT %s, id, now(), false, false, %s, 0, 0, 0, '[]', 'event', now(), false, '[]'
    FROM players_player WHERE id <= %s
"""


def use(schema: str) -> None:
    connection.cursor().execute(f"SET search_path TO {schema}")


def add_public_event(host: "Player", entrants: int) -> "Event":
    """Open, with entrants who have yet to play."""
    from events import dealing, window
    from leaderboards.ranking import events as ranking
    from staff.curation.public_events import make_public_event

    event = make_public_event(host, "Public", rulesets=("accordion",), minutes=600)
    dealing.deal_next_round(event)
    event.refresh_from_db()
    window.set_window(event, timezone.now())
    connection.cursor().execute(_ENTRANTS, [event.pk, ranking.NEVER_MOVED, entrants])
    ranking.COUNTS.replace(event.tally.pk, [ranking.as_points(ranking.NEVER_MOVED, 0)] * entrants)
    event.tally.players = entrants
    event.tally.save()
    return event


def build(schema: str, results: int) -> tuple[Client, dict[str, str]]:
    """A signed-in administrator, and each page's address."""
    from django.contrib.contenttypes.models import ContentType

    from benchmarks import population
    from leaderboards.boards.paging import Cursor
    from players.models import Player
    from staff.curation import plan_files, plans, search

    connection.cursor().execute(f"CREATE SCHEMA {schema}")
    use(schema)
    ContentType.objects.clear_cache()
    call_command("migrate", verbosity=0)
    population.add_players(results)
    challenge = population.add_challenge("accordion")
    population.add_results(challenge, results)
    for sql in (*_TROUBLE, *_EVENTS):
        connection.cursor().execute(sql)
    boss = Player.objects.create_superuser("boss")
    event = add_public_event(boss, results // 10)
    population.settle()

    boss.deals_seen.add(challenge.deal)
    today, tomorrow = challenge.date, challenge.date + timedelta(days=1)
    file = plan_files.parse_plan(f"date,ruleset,deck\n{tomorrow},accordion,1")
    middle = results // 32 * 16 + 3  # a flagged result, and its player
    score = challenge.submissions.get(pk=middle).score
    client = Client()
    client.force_login(boss)
    return client, {
        "front page": "",
        "calendar": "calendar/",
        "a coming day": f"calendar/{tomorrow}/accordion/",
        "deal": f"deals/{challenge.deal_id}/",
        "schedule a deal": f"deals/{challenge.deal_id}/schedule/",
        "find deals": "find/",
        "a search": f"find/{search.start_search(challenge.rules, 1, boss).pk}/",
        "pool": "pool/",
        "enter a deal": "enter/",
        "import a plan": "plans/",
        "a plan": f"plans/{plans.preview_plan(file, boss).pk}/",
        "rulesets": "rulesets/",
        "queue": "queue/",
        "latest results": "results/",
        "void results": "results/?status=void",
        "a result": f"results/{middle}/",
        "top of a board": f"boards/{today}/accordion/",
        "deep in a board": f"boards/{today}/accordion/?cursor={Cursor((score, 0, 0))}",
        "newest players": "players/",
        "players by name": "players/?q=player 5",
        "hidden players": "players/?removed",
        "a player": f"players/{middle}/",
        "void a result": f"moderate/void-result/{middle}/",
        "void a day": f"moderate/void-challenge/day/{today}/",
        "public events": "events/",
        "private events": "events/?tab=Private",
        "races": "events/?tab=Races",
        "event by code": f"events/?q={event.code}",
        "events by name": "events/?q=public",
        "an event": f"events/{event.tally.pk}/",
        "a new event": "events/new/",
        "a round's board": f"rounds/{event.rounds.get().pk}/",
        "cancel an event": f"moderate/cancel-event/{event.tally.pk}/",
        "log": "log/",
        "undo": "log/1/undo/",
        "staff": "team/",
    }


def compare_pages(results: int) -> None:
    leagues = {"small": build("small", SMALL), "large": build("large", results)}
    click.echo(f"{'Median ms':18}{SMALL:>10,}{results:>11,}  ratio")
    for name in leagues["small"][1]:
        times: dict[str, list[float]] = {schema: [] for schema in leagues}
        for _ in range(SAMPLES):
            for schema, (client, pages) in leagues.items():
                use(schema)
                began = time.perf_counter()
                assert client.get(f"/admin/{pages[name]}").status_code == 200, name
                times[schema].append(1000 * (time.perf_counter() - began))
        small, large = map(statistics.median, times.values())
        click.echo(f"{name:18}{small:10.1f}{large:11.1f}{large / small:7.2f}")


def time_screening(results: int) -> None:
    """At its worst: the population has few distinct games, so nearly all are flagged as copies."""
    from staff.models import Screening
    from staff.moderation.screening import COMMITTED_WITHIN, screen_batch

    use("large")
    count = min(results, SCREENED)
    Screening.objects.create(pk=1, horizon=count, horizon_at=timezone.now() - COMMITTED_WITHIN)
    began = time.perf_counter()
    while screen_batch():
        pass
    click.echo(f"Screened {count / (time.perf_counter() - began):,.0f} results a second.")


@click.command(help=__doc__)
@click.option("--results", default=1_000_000, type=click.IntRange(SMALL), show_default=True)
def main(results: int) -> None:
    options = ["shared_buffers=1GB", "max_wal_size=8GB"]
    with tempfile.TemporaryDirectory() as folder, Postgres(False, options) as postgres:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            DATABASE_URL=postgres.url,
            REDIS_URL="",
            PATIENCE_DATA=folder,
            PATIENCE_ALLOWED_HOSTS="testserver",
        )
        django.setup()
        compare_pages(results)
        time_screening(results)


if __name__ == "__main__":
    main()

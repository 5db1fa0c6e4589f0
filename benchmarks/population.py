"""Fill an empty Postgres league with synthetic players and results. Needs Django set up.

The rows are written in SQL, since a million of them through the ledger would take many minutes.
"""

import random
from collections import Counter
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from cardrules.registry import RULESETS
from cardrules.replay import Game, replay
from common.db.sql import run_sql, upsert
from events.dealing import deal_next_round
from events.hosting import start_event
from events.models import Audience, Entrant, Event, EventTally
from games.models import Attempt, Challenge, Difficulty
from games.schedule import put_on_schedule
from games.solving import pick_daily_deal
from leaderboards.models import Board, Division, PointsCount, Submission, Table
from leaderboards.ranking.events import COUNTS, as_points
from leaderboards.ranking.periods import ALL_TIME, OVERALL
from leaderboards.ranking.points import points_for
from leaderboards.ranking.rank_counts import STANDINGS
from players.models import Group, Membership

DISTINCT_GAMES = 1000
MOST_POINTS = 250_000  # a year of all seven rulesets at par


def add_players(count: int) -> None:
    """With ids from 1, and each with the token `synthetic-ID`."""
    _execute(
        """INSERT INTO players_player (name, name_key, password, is_superuser, is_guest, is_bot,
             is_hidden, is_banned, is_staff, joined_at, last_seen_on)
           SELECT 'player ' || n, 'player ' || n, '!', false, true, false, false, false, false,
             now(), current_date
           FROM generate_series(1, %s) n""",
        count,
    )
    _execute(
        """INSERT INTO players_token (player_id, digest, label, created_at)
           SELECT id, encode(sha256(('synthetic-' || id)::bytea), 'hex'), '', now()
           FROM players_player"""
    )


def add_challenge(ruleset: str = "all-in-a-row", days_ago: int = 0) -> Challenge:
    deal = pick_daily_deal(RULESETS[ruleset], Difficulty.EASY)
    deal.save()
    return put_on_schedule(deal, timezone.localdate() - timedelta(days=days_ago))


def random_games(challenge: Challenge, count: int = DISTINCT_GAMES) -> list[Game]:
    """Played at random until no move is left."""
    rng, games = random.Random(1), []
    for _ in range(count):
        game = replay(challenge.rules, challenge.deal.deck)
        while moves := game.position.legal_moves():
            game = game.play(rng.choice(moves))
        games.append(game)
    return games


def add_results(challenge: Challenge, players: int) -> None:
    """A verified result by each of the first players, spread over the day, and their histogram."""
    games, par = random_games(challenge), challenge.deal.par or 0
    _execute(
        """INSERT INTO leaderboards_submission (player_id, deal_id, challenge_id, ranked, moves,
             score, points, submitted_at, verified_at, status, division, held_because, tries)
           SELECT n, %s, %s, true, game.moves, game.score, game.points, at, at, 'verified',
             'people', '', 1
           FROM generate_series(1, %s) n
           JOIN unnest(%s::text[], %s::int[], %s::int[])
             WITH ORDINALITY game(moves, score, points, i) ON game.i = 1 + n %% %s,
           LATERAL (SELECT %s + n * interval '1 day' / %s AS at) moment
           ORDER BY n""",
        *(challenge.deal_id, challenge.pk, players),
        [" ".join(game.moves) for game in games],
        [game.score for game in games],
        [points_for(game.score, par) for game in games],
        *(len(games), challenge.opens_at, players + 1),
    )
    scores = Counter(str(games[n % len(games)].score) for n in range(1, players + 1))
    Board.objects.create(challenge=challenge, division=Division.PEOPLE, histogram=dict(scores))


def add_all_time_standings(players: int) -> None:
    """Made-up totals, as after a year: most are low, and there are many distinct ones."""
    table = Table.objects.create(
        period=ALL_TIME, scope=OVERALL, division=Division.PEOPLE, players=players
    )
    _execute("SELECT setseed(0.52)")
    _execute(
        """INSERT INTO leaderboards_standing (table_id, player_id, points, games)
           SELECT %s, n, 1 + floor(%s * random() ^ 4), 1 FROM generate_series(1, %s) n""",
        *(table.pk, MOST_POINTS, players),
    )
    slots: Counter[int] = Counter()
    for points, count in run_sql("SELECT points, count(*) FROM leaderboards_standing GROUP BY 1"):
        slots.update(dict.fromkeys(STANDINGS.slots_holding(points), count))
    rows = [(table.pk, slot, count) for slot, count in slots.items()]
    upsert(PointsCount, ("table_id", "slot"), ("players",), rows)


def add_event(players: int) -> Event:
    """A public one, with made-up rows and no games. Most share a total, and all times differ."""
    event = Event.objects.create(
        name="Synthetic",
        audience=Audience.PUBLIC,
        rulesets=("all-in-a-row",),
        minutes=60,
        due_at=None,
    )
    tally = EventTally.objects.create(event=event, players=players)
    deal_next_round(event)
    start_event(event)
    rng = random.Random(1)
    times = rng.sample(range(30_000, 1_200_000), players)
    rows = [(5 if rng.random() < 0.9 else rng.randrange(40), time) for time in times]
    entrants = (
        event.new_entrant(
            player_id=n,
            total=total,
            tie=time,
            milliseconds=time,
            results=[[1, total, n]],
        )
        for n, (total, time) in enumerate(rows, start=1)
    )
    Entrant.objects.bulk_create(entrants, batch_size=2000)
    COUNTS.replace(tally.pk, (as_points(*row) for row in rows))
    return event


def add_pending_results(kind: str, players: int) -> None:
    """Games of 23 to 52 moves that await verification, on a new `daily` or a new `event`."""
    if kind == "daily":
        earliest = Challenge.objects.daily().earliest("date").date
        challenge = add_challenge(days_ago=(timezone.localdate() - earliest).days + 1)
    else:
        challenge = add_event(players).rounds.get()
    deal, rng = challenge.deal, random.Random(1)
    games = [replay(deal.rules, deal.deck, deal.line[:length]) for length in range(23, 53)]
    attempts, results = [], []
    for player in range(1, players + 1):
        game = games[player % len(games)]
        played = {"moves": game.moves, "score": game.score, "ranked": True, "player_id": player}
        results.append(result := Submission(challenge=challenge, deal=deal, **played))
        if kind == "event":
            result.attempt = Attempt(challenge=challenge, deal=deal, finished=True, **played)
            result.attempt.started_at = challenge.opens_at
            result.attempt.scored_at = challenge.opens_at + timedelta(seconds=rng.uniform(30, 1200))
            attempts.append(result.attempt)
    Attempt.objects.bulk_create(attempts, batch_size=2000)
    Submission.objects.bulk_create(results, batch_size=2000)


def add_group(members: list[int]) -> Group:
    group = Group.objects.create(name="Synthetic")
    Membership.objects.bulk_create(Membership(group=group, player_id=each) for each in members)
    return group


def settle() -> None:
    """What autovacuum would have done by now in a league that grew slowly."""
    _execute("VACUUM ANALYZE")
    _execute("CHECKPOINT")


def _execute(sql: str, *parameters: object) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters or None)  # type: ignore[arg-type]

"""The live scores of an event."""

from collections import Counter
from uuid import UUID

import pytest
from django.db import connection

from events import progress
from events.models import read_event
from games.models import Attempt
from leaderboards.ranking.events import add_entrant
from leaderboards.ranking.locks import locked_event
from players.models import Player
from tests.support.events import make_event, open_event, play_round

pytestmark = pytest.mark.django_db


@pytest.fixture
def event(player, clock):
    return open_event(player, make_event(player, player, rulesets=["all-in-a-row"] * 3), clock)


def add_players(event, count, under_way):
    """Each has a game in every round, and is still playing those `under_way`."""
    names = [f"p{Player.objects.count()}-{number}" for number in range(count)]
    players = Player.objects.bulk_create(Player(name=name, name_key=name) for name in names)
    with locked_event(UUID(event["id"])) as locked:
        for player in players:
            add_entrant(locked, player.pk)
    for challenge in locked.rounds:
        finished = challenge.round not in under_way
        game = {"challenge": challenge, "deal": challenge.deal, "ranked": True}
        scores = [(0 if finished else 30) + number % 20 for number in range(count)]
        Attempt.objects.bulk_create(
            Attempt(player=player, finished=finished, score=score, best_score=score, **game)
            for player, score in zip(players, scores, strict=True)
        )


def live_games(viewer, event):
    return viewer.get(f"/events/{event['id']}/progress")["progress"]


def test_finished_games_do_not_crowd_out_those_under_way(player, event):
    add_players(event, 10, under_way=[3])
    shown = Counter((game["round"], game["finished"]) for game in live_games(player, event))
    assert shown == {(1, True): 10, (2, True): 10, (3, False): 10}


def test_the_rounds_share_the_places_and_each_shows_its_best(player, event):
    add_players(event, 20, under_way=[2, 3])
    games = live_games(player, event)
    for number, scores in ((1, range(20)), (2, range(30, 40)), (3, range(30, 40))):
        assert [game["score"] for game in games if game["round"] == number] == list(scores)


def test_a_player_who_restarts_keeps_their_place(api, player, event):
    add_players(event, 20, under_way=[1])
    attempt = play_round(player, event, 29, finish=False)
    attempt = player.post(f"/attempts/{attempt['id']}/undo", {"version": 23, "restart": True})
    leader = next(game for game in live_games(player, event) if not game["finished"])
    assert (leader["player"]["id"], leader["score"], leader["best_score"]) == (player.id, 52, 29)


def cost_of_reading(event):
    """The rows that Postgres reads, or the instructions that SQLite runs."""
    watched, cursor, steps = read_event(event), connection.cursor(), []
    if connection.vendor == "sqlite":
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        progress.progress_of(watched)
        connection.connection.set_progress_handler(None, 1)
        return len(steps)
    count = "SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables"
    count += " WHERE relname IN ('games_attempt', 'events_entrant', 'players_player')"
    cursor.execute("ANALYZE games_attempt, events_entrant, players_player")
    [before] = cursor.execute(count).fetchone()
    progress.progress_of(watched)
    return int(cursor.execute(count).fetchone()[0] - before)


def test_reading_costs_no_more_in_an_event_ten_times_the_size(event):
    costs = []
    for more in (100, 900):
        add_players(event, more, under_way=[3])
        costs.append(cost_of_reading(UUID(event["id"])))
    assert 0 < costs[1] < 1.5 * costs[0]

"""The number of queries on each hot route. It must not grow with the board."""

from contextlib import contextmanager

import pytest
from django.db import connection

from common.db.sql import run_sql
from games.challenges import open_dailies
from leaderboards import tasks
from leaderboards.boards.paging import top_page
from leaderboards.ranking.seasons import known_periods
from tests.support.league import add_results, make_challenge, moves_scoring, work

pytestmark = pytest.mark.django_db


@contextmanager
def queries(expected):
    counted = []

    def count(execute, sql, *arguments):
        # Savepoints come from the test's own transaction, and SQLite takes no advisory lock.
        # The league's settings are read once a second, whatever the number of requests.
        if not any(word in sql for word in ("SAVEPOINT", "advisory", "league_league")):
            counted.append(sql)
        return execute(sql, *arguments)

    for cached in (known_periods, open_dailies):  # so are these: give them a whole second
        cached.clear()
        cached()
    with connection.execute_wrapper(count):
        yield
    assert len(counted) == expected, "\n".join(counted)


def test_plain_sql_is_counted_like_any_query(django_assert_num_queries):
    run_sql("SELECT 1")
    with queries(1), django_assert_num_queries(1):
        assert run_sql("SELECT 1") == [(1,)]


@pytest.fixture
def challenge(player):
    challenge = make_challenge()
    add_results(challenge, range(1, 9))
    player.submit(challenge, moves_scoring(challenge, 9))
    work()
    return challenge


@pytest.mark.parametrize(
    ("path", "first", "again", "signed_in", "around_me", "next_page", "in_group"),
    [
        ("/challenges/{}/leaderboard?limit=3", 2, 1, 2, 4, 2, 4),
        ("/standings?limit=3", 3, 1, 3, 5, 3, 4),
    ],
)
def test_boards(
    api, player, challenge, path, first, again, signed_in, around_me, next_page, in_group
):
    path, group = path.format(challenge), player.post("/groups", {"name": "Ours"})
    with queries(first):
        link = api.get(path)["next"]
    with queries(again):
        api.get(path)
    with queries(signed_in):
        assert player.get(path)["me"]["rank"] == 9
    with queries(around_me):  # one fewer for a player who is not near the end
        player.get(f"{path}&around=me")
    with queries(next_page):
        api.get(link)
    with queries(in_group):
        player.get(f"{path}&group={group['id']}")


def test_play(api, challenge):
    player = api.guest()
    with queries(1):
        api.get("/challenges")
    attempt = player.start(challenge)
    with queries(3):
        attempt = player.play(attempt, challenge.deal.line[:1])
    with queries(5):
        result = player.finish(attempt)
    with queries(2):
        player.get(f"/submissions/{result['id']}")


def test_a_transcript(api, challenge):
    player = api.guest()
    with queries(2):
        player.submit(challenge, challenge.deal.line)


@pytest.mark.parametrize(("results", "expected"), [(1, 24), (10, 24), (11, 25), (30, 25)])
def test_a_batch_costs_the_same_whatever_its_size(api, challenge, results, expected):
    for score in range(results):
        api.guest().submit(challenge, moves_scoring(challenge, score))
    with queries(expected):
        tasks.verify_submissions()


@pytest.mark.parametrize(
    "sql",
    [
        "WITH named AS (SELECT id FROM players_player) SELECT id FROM named",
        "UPDATE players_player SET is_bot = is_bot RETURNING id",
        "select id from players_player",
    ],
)
def test_plain_sql_gives_the_rows_of_any_statement(player, sql):
    assert run_sql(sql) == [(player.id,)]


@pytest.mark.parametrize(
    ("change", "expected"),
    [({}, 2), ({"name": "otter"}, 2), ({"name": "heron"}, 11)],
)
def test_an_account_change_reads_none_of_the_players_results(api, challenge, change, expected):
    player = api.register("otter")
    player.submit(challenge, [])
    work()
    with queries(expected):
        player.patch("/me", change)


def test_a_groups_board_stays_out_of_the_page_cache(player, challenge):
    group = player.post("/groups", {"name": "Ours"})
    top_page.cache_clear()
    for path in (f"/challenges/{challenge}/leaderboard", "/standings"):
        assert player.get(f"{path}?group={group['id']}")["count"] == 1
    assert top_page.cache_info().currsize == 0

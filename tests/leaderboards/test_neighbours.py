"""Rows around a player come from memory where pages overlap, and are never stale."""

import random

import pytest

from leaderboards.boards import neighbours
from leaderboards.boards.day import day_board
from leaderboards.boards.standings import standings
from leaderboards.models import Status
from leaderboards.ranking import ledger
from leaderboards.ranking.periods import ALL_TIME, OVERALL, TableKey
from tests.support.league import add_results, make_challenge, moves_scoring, work

pytestmark = pytest.mark.django_db


@pytest.fixture
def challenge():
    add_results(challenge := make_challenge(), [0, 0, 0, 3, 3, 4, 5, 5, 5, 5, 8, 9])
    return challenge


@pytest.mark.parametrize("most_rows", [5, 1000])
def test_they_are_the_boards_own_rows_in_any_order_of_reading(challenge, monkeypatch, most_rows):
    monkeypatch.setattr(neighbours, "MOST_ROWS", most_rows)
    rng = random.Random(1)
    for board, _ in (
        day_board(challenge.slug, "people", None),
        day_board(challenge.slug, "people", None, wins_only=True),
        standings(TableKey(ALL_TIME, OVERALL, "people"), None),
    ):
        rows = board.rows(None, False, 100)
        for _ in range(100):
            at, limit = rng.randrange(len(rows)), rng.randint(1, 5)
            expected = rows[:at][::-1][:limit], rows[at + 1 :][:limit]
            assert neighbours.either_side(board, rows[at].key, limit) == expected
            assert len(neighbours._links_of(board)[1]) <= most_rows


def test_one_whose_neighbours_have_read_needs_no_query(challenge, django_assert_num_queries):
    board, _ = day_board(challenge.slug, "people", None)
    rows = board.rows(None, False, 100)
    for at in (4, 7):
        neighbours.either_side(board, rows[at].key, 4)
    with django_assert_num_queries(0):
        assert neighbours.either_side(board, rows[5].key, 4) == (rows[4:0:-1], rows[6:10])


def test_a_void_and_a_new_name_show_at_once(api, player, challenge):
    rival = api.register("otter")
    for each in (rival, player):
        each.submit(challenge, moves_scoring(challenge, 6))
    work()

    def above():
        return player.board(challenge, "around=me&limit=3")["results"][0]

    assert above()["player"]["id"] == rival.id
    rival.patch("/me", {"name": "heron"})
    assert above()["player"]["name"] == "heron"
    with ledger.locked_results(theirs := challenge.submissions.filter(player=rival.id)):
        theirs.update(status=Status.VOID)
    assert above()["score"] == 5

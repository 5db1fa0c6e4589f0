"""The front page's one reply."""

from datetime import timedelta

import pytest

from games.models import Challenge
from players.models import Player
from tests.support.league import add_results, make_challenge, moves_scoring, work

pytestmark = pytest.mark.django_db


def play(player, challenge, score):
    player.submit(challenge, moves_scoring(challenge, score))
    work()


def scores(people):
    return [(each["player"]["id"], *each["scores"].values()) for each in people]


def test_it_agrees_with_the_routes_that_it_stands_for(player, clock):
    play(player, make_challenge(), 3)
    clock.shift(timedelta(days=1))
    play(player, daily := make_challenge(), 0)
    player.start(make_challenge("accordion"))
    player.post("/events", {"name": "Club night", "rulesets": [daily.ruleset], "minutes": 30})

    today = player.get("/today")
    for name, path in {
        "challenges": "/challenges",
        "rulesets": "/rulesets?all=true",
        "results": f"/players/{player.id}/results",
        "games": "/attempts",
    }.items():
        assert today[name] == player.get(path)["results"] != []
    assert [event["name"] for event in today["events"]] == ["Club night"]
    assert (today["date"], today["streak"]) == (str(daily.date), 2)
    assert today["had_yesterday"]


def test_a_visitor_gets_nothing_of_anyones_own(api, player):
    play(player, make_challenge(), 3)
    player.post("/events", {"name": "Private", "rulesets": ["all-in-a-row"], "minutes": 30})
    today = api.get("/today")
    mine = ("results", "games", "events", "friends", "streak", "has_played", "had_yesterday")
    assert [name for name in mine if today[name]] == []
    assert scores(today["leaders"]) == [(player.id, 3)]


def test_the_people_i_know_take_the_place_of_the_leaders(api, player):
    daily, (ann, bob, hidden) = make_challenge(), (api.guest() for _ in range(3))
    [stranger] = add_results(daily, [0])
    for name in ("Ours", "Ours too"):
        invite = player.post("/groups", {"name": name})["invite"]
        for each in (ann, bob, hidden):
            each.post("/groups/join", {"invite": invite})
    Player.objects.filter(pk=hidden.id).update(is_hidden=True)
    play(hidden, daily, 0)
    play(player, daily, 5)
    today = player.get("/today")
    assert today["friends"] == []
    assert scores(today["leaders"]) == [(stranger.player_id, 0), (player.id, 5)]

    play(ann, daily, 4)
    play(bob, daily, 1)
    today = player.get("/today")
    assert scores(today["friends"]) == [(bob.id, 1), (ann.id, 4)]
    assert (today["friends"][0]["points"], today["leaders"]) == (90, [])

    Challenge.objects.update(is_void=True)
    today = player.get("/today")
    assert (today["friends"], today["leaders"], today["void_days"]) == ([], [], [str(daily.date)])

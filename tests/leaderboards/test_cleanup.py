from datetime import timedelta

import pytest

from games.models import Attempt, Deal
from leaderboards import tasks
from players.models import Player
from tests.support.league import make_challenge

pytestmark = pytest.mark.django_db


def test_only_idle_guests_without_a_result_are_removed(api, clock):
    idle, returning, ranked, named = api.guest(), api.guest(), api.guest(), api.register("otter")
    Player.objects.update(last_seen_on="2099-03-18")
    idle.finish(idle.post("/attempts", {"ruleset": "accordion"}))
    ranked.submit(make_challenge(), [])
    clock.shift(timedelta(days=89))
    returning.get("/me")
    tasks.clean_up()
    assert Player.objects.count() == 4

    clock.shift(timedelta(days=2))
    tasks.clean_up()
    assert set(Player.objects.values_list("id", flat=True)) == {returning.id, ranked.id, named.id}


def test_abandoned_practice_goes_with_its_deal(player, clock):
    abandoned, finished, resumed = (
        player.post("/attempts", {"ruleset": "all-in-a-row", "number": n}) for n in (1, 2, 3)
    )
    player.finish(finished)
    clock.shift(timedelta(days=29))
    player.play(resumed, resumed["legal_moves"][:1])
    clock.shift(timedelta(days=2))
    tasks.clean_up()
    player.get(f"/attempts/{abandoned['id']}", expect=404)
    assert Attempt.objects.count() == 2
    assert sorted(Deal.objects.values_list("number", flat=True)) == [2, 3]

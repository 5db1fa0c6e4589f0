from datetime import timedelta

import pytest

from accounts import tasks
from games.models import Attempt, Deal
from players.models import Player
from players.registration import create_guest
from tests.support.events import make_event
from tests.support.league import make_challenge
from tests.training.support import add_puzzle, endings

pytestmark = pytest.mark.django_db


def test_only_idle_guests_who_have_nothing_are_removed(api, clock):
    challenge = make_challenge()
    add_puzzle(next(iter(endings("accordion", 12))))
    idle, onlooker, *kept = (api.guest() for _ in range(11))
    returning, ranked, practising, playing, puzzling, grouped, host, entrant, named = kept
    onlooker.start(challenge)
    ranked.submit(challenge, [])
    practising.finish(practising.post("/attempts", {"ruleset": "accordion"}))
    playing.play(playing.start(challenge), challenge.deal.line[:1])
    puzzling.post("/puzzles/next", {"ruleset": "accordion"})
    grouped.post("/groups", {"name": "Night shift"})
    make_event(host, entrant)
    named.patch("/me", {"name": "Wren", "guest": True})
    others = [api.register("otter").id, create_guest("Ann", on_roster=True).pk]
    Player.objects.update(last_seen_on="2099-03-18")
    clock.shift(timedelta(days=89))
    returning.get("/me")
    tasks.clean_up()
    assert Player.objects.filter(pk__in=[idle.id, onlooker.id]).count() == 2

    clock.shift(timedelta(days=2))
    tasks.clean_up()
    assert set(Player.objects.values_list("id", flat=True)) == {*(p.id for p in kept), *others}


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

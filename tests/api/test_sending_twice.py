"""A request that is sent again, or many times at once, does its work once."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.cleanup import remove_idle
from games.models import Attempt
from players import groups
from players.models import Group, IdempotencyKey, Membership, Player
from tests.support.league import in_parallel, make_challenge

pytestmark = pytest.mark.django_db
KEY = {"Idempotency-Key": "first try"}


@pytest.mark.parametrize(
    ("path", "body", "model"),
    [("/groups", {"name": "Ours"}, Group), ("/attempts", {"ruleset": "accordion"}, Attempt)],
)
def test_the_same_key_from_the_same_player_gives_the_same_object(api, player, path, body, model):
    first, again = (player.send("POST", path, body, KEY) for _ in range(2))
    assert (again.status_code, again.json()) == (201, first.json())
    assert model.objects.count() == 1

    api.guest().send("POST", path, body, KEY)
    player.send("POST", path, body, {"Idempotency-Key": "another"})
    player.send("POST", path, body)
    assert model.objects.count() == 4


def test_a_late_repeat_starts_no_second_game(player):
    path = f"/challenges/{make_challenge()}/attempts"
    first = player.send("POST", path, headers=KEY).json()
    player.finish(first)
    assert player.send("POST", path, headers=KEY).json()["id"] == first["id"]


def test_a_repeat_gets_the_first_reply_though_its_form_has_lapsed(player, clock):
    opens_at = (timezone.now() + timedelta(hours=1)).isoformat()
    body = {"name": "Ours", "rulesets": ["accordion"], "minutes": 10, "opens_at": opens_at}
    first = player.send("POST", "/events", body, KEY)
    clock.shift(timedelta(hours=2))
    again = player.send("POST", "/events", body, KEY)
    assert (again.status_code, again.json()) == (201, first.json())
    assert player.send("POST", "/events", body).status_code == 400


def test_a_refusal_leaves_its_key_unused(player):
    assert player.send("POST", "/groups", {"name": " "}, KEY).status_code == 400
    assert player.send("POST", "/groups", {"name": "Ours"}, KEY).status_code == 201


def test_a_key_is_short_and_for_one_route(player):
    player.send("POST", "/groups", {"name": "Ours"}, KEY)
    refusal = player.send("POST", "/attempts", {"ruleset": "accordion"}, KEY).json()
    assert (refusal["status"], refusal["code"]) == (422, "key_reused")
    too_long = player.send("POST", "/groups", {"name": "Ours"}, {"Idempotency-Key": "k" * 256})
    assert "255" in too_long.json()["detail"]


def test_a_key_is_kept_for_a_day(player, clock):
    player.send("POST", "/groups", {"name": "Ours"}, KEY)
    kept = []
    for hours in (23, 2):
        clock.shift(timedelta(hours=hours))
        remove_idle(10)
        kept.append(IdempotencyKey.objects.count())
    assert kept == [1, 0]


@pytest.mark.django_db(transaction=True)
def test_one_key_sent_many_times_at_once_makes_one_group(player):
    replies = in_parallel(*[lambda: player.send("POST", "/groups", {"name": "Ours"}, KEY)] * 6)
    assert {reply.json()["id"] for reply in replies} == {str(Group.objects.get().pk)}


@pytest.mark.django_db(transaction=True)
def test_requests_that_race_a_deletion_get_no_500(api):
    player = api.register("otter")
    player.post("/groups", {"name": "Ours"})
    requests = [("DELETE", "/me", None)] * 3 + [("PATCH", "/me", {"name": "heron"})] * 2
    replies = in_parallel(*(lambda each=each: player.send(*each) for each in requests))
    assert sorted(reply.status_code for reply in replies[:3]) == [204, 401, 401]
    assert {reply.status_code for reply in replies[3:]} <= {200, 401}
    assert not Player.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_joining_many_groups_at_once_keeps_to_the_limit(api, player, monkeypatch):
    monkeypatch.setattr(groups, "MAX_GROUPS", 2)
    invites = [api.guest().post("/groups", {"name": "Theirs"})["invite"] for _ in range(8)]
    in_parallel(*(lambda i=i: player.send("POST", "/groups/join", {"invite": i}) for i in invites))
    assert Membership.objects.filter(player=player.id).count() == 2

"""Going from an event, or from its group, while it runs."""

from importlib import import_module

import pytest
from django.apps import apps

from events.models import Entrant
from leaderboards.ranking.rebuild import rebuild_boards
from tests.support.events import (
    close_event,
    join,
    make_event,
    open_event,
    play_round,
    round_of,
    settle,
    standing,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def group(player):
    return player.post("/groups", {"name": "Class 5"})


@pytest.fixture
def member(api, group):
    return join_group(api.guest(), group)


def join_group(player, group):
    player.post("/groups/join", {"invite": group["invite"]})
    return player


def take_out(by, group, member):
    by.delete(f"/groups/{group['id']}/members/{member.id}")


@pytest.mark.parametrize("how", ["removed from the group", "left the group", "removed by the host"])
def test_whoever_is_out_neither_plays_nor_wins(player, group, member, clock, how):
    event = make_event(player, player, member, group=group["id"], rulesets=["all-in-a-row"] * 2)
    event = open_event(player, event, clock)
    theirs, mine = play_round(member, event, 45), play_round(player, event, 50)
    attempt = play_round(member, event, 50, 2, finish=False)
    settle()
    if how == "removed by the host":
        player.delete(f"/events/{event['id']}/entrants/{member.id}")
    else:
        take_out(member if how == "left the group" else player, group, member)

    body = {"version": 2, "move": attempt["legal_moves"][0]}
    for step in ("moves", "undo", "finish"):
        refusal = member.post(f"/attempts/{attempt['id']}/{step}", body, expect=403)
        assert refusal["code"] == "removed"
    assert member.get("/attempts")["results"] == []
    live = player.get(f"/events/{event['id']}/progress")["progress"]
    assert [game["player"]["id"] for game in live] == [player.id]
    close_event(player, event, clock)
    assert player.get(f"/events/{event['id']}")["final"]
    assert standing(player, event) == [(player.id, 1)]
    assert rebuild_boards(keep=False) == []

    # Neither the game that they finished nor the one that the buzzer did.
    boards = [player.board(round_of(event, number))["results"] for number in (1, 2)]
    assert [[row["player"]["id"] for row in rows] for rows in boards] == [[player.id], []]
    assert player.get(f"/submissions/{mine['id']}/rivals")["winner"]["player"]["id"] == player.id
    player.get(f"/submissions/{theirs['id']}/replay", expect=404)


def test_undoing_a_removal_puts_a_result_back_on_its_round(player, member, clock):
    event = open_event(player, make_event(player, member), clock)
    result = play_round(member, event, 45)
    for method, rank in (("DELETE", None), ("PUT", 1)):
        player.call(method, f"/events/{event['id']}/entrants/{member.id}")
        settle()
        assert member.get(f"/submissions/{result['id']}")["rank"] == rank


def test_one_who_was_removed_before_an_upgrade_leaves_their_round(player, member, clock):
    event = open_event(player, make_event(player, member), clock)
    result = play_round(member, event, 45)
    settle()
    Entrant.objects.update(is_removed=True)
    migration = import_module("leaderboards.migrations.0009_recount_removed_entrants")
    migration.request_recounts(apps, None)
    settle()
    assert member.get(f"/submissions/{result['id']}")["rank"] is None


def test_once_back_in_the_group_they_can_be_let_back_to_their_game(player, group, member, clock):
    event = open_event(player, make_event(player, member, group=group["id"]), clock)
    attempt = play_round(member, event, 51, finish=False)
    take_out(member, group, member)
    settle()
    path = f"/events/{event['id']}/entrants/{member.id}"
    assert player.call("PUT", path, expect=403)["code"] == "not_member"
    join_group(member, group)
    player.call("PUT", path)
    member.finish(member.play(attempt, round_of(event).deal.line[1:2]))
    settle()
    assert standing(player, event, "scores") == [(member.id, 1, [50])]


def test_before_the_start_they_go_from_the_list_and_may_join_again(player, group, member):
    event = make_event(player, member, group=group["id"])
    take_out(member, group, member)
    assert player.get(f"/events/{event['id']}/entrants")["results"] == []
    assert join(join_group(member, group), event)["entrants"] == 1


def test_a_final_event_and_one_outside_the_group_keep_them(player, group, member, clock):
    final = open_event(player, make_event(player, member, group=group["id"]), clock)
    play_round(member, final, 50)
    close_event(player, final, clock)
    by_link = open_event(player, make_event(player, member), clock)
    take_out(player, group, member)
    assert standing(player, final) == standing(member, by_link) == [(member.id, 1)]


def test_practice_on_a_round_is_offered_only_while_its_event_is_seen(player, group, member, clock):
    event = open_event(player, make_event(player, member, group=group["id"]), clock)
    close_event(player, event, clock)
    practice = member.start(round_of(event))

    def offered():
        lists = member.get("/attempts")["results"], member.get("/today")["games"]
        return [game["id"] for games in lists for game in games]

    take_out(member, group, member)
    assert offered() == []
    join_group(member, group)
    assert offered() == [practice["id"]] * 2


@pytest.mark.parametrize("has_entrant", [True, False])
def test_a_host_who_goes_hands_the_event_on(api, player, group, member, has_entrant):
    other = join_group(api.guest(), group)
    event = make_event(member, member, *[other] * has_entrant, group=group["id"])
    take_out(player, group, member)
    member.post(f"/events/{event['id']}/cancel", expect=404)
    (other if has_entrant else player).post(f"/events/{event['id']}/start")


@pytest.mark.parametrize("how", ["deleted", "left by its last member"])
def test_when_the_group_itself_goes_its_entrants_play_on(player, group, member, clock, how):
    event = open_event(player, make_event(player, player, member, group=group["id"]), clock)
    attempt = play_round(player, event, 51, finish=False)
    take_out(member, group, member)
    if how == "deleted":
        player.delete(f"/groups/{group['id']}")
    else:
        take_out(player, group, player)
    player.finish(player.play(attempt, round_of(event).deal.line[1:2]))
    settle()
    assert standing(player, event, "scores") == [(player.id, 1, [50])]
    assert member.get(f"/events/{event['id']}", expect=403)["code"] == "removed"

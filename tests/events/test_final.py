"""Once an event is final, only staff change its result."""

import random
import re
from uuid import UUID

import pytest
from rich.console import Console

from accounts.changes import change_player
from accounts.tasks import continue_changes
from clients.terminal.event_drawing import draw_event_board
from common.problems import Conflict
from events.entrants import set_removed
from events.models import Event, RatingChange
from leaderboards.boards.events import event_board as board_of
from leaderboards.boards.paging import every_row
from leaderboards.ranking.rebuild import rebuild_boards
from leaderboards.results.moderation import set_challenge_void
from notifications.webhooks.messages import body_of
from players.models import Player
from tests.staff.helpers import signed_in
from tests.support.events import (
    close_event,
    deal_rounds,
    event_board,
    join,
    make_event,
    open_event,
    play_round,
    quick_race,
    round_of,
    settle,
    standing,
)
from tests.support.league import moves_scoring, work

pytestmark = pytest.mark.django_db
DELETED = {"id": None, "name": None, "deleted": True}


@pytest.fixture
def winner(api):
    return api.register("otter")


@pytest.fixture
def event(player, winner, clock):
    """Final. `player` hosted it, and came second by losing its first round."""
    rounds = ["all-in-a-row"] * 2
    event = open_event(player, make_event(player, player, winner, rulesets=rounds), clock)
    for who, scores in ((winner, (45, 50)), (player, (50, 49))):
        for number, score in enumerate(scores, start=1):
            play_round(who, event, score, number, seconds=2, clock=clock)
    close_event(player, event, clock)
    return event


def test_a_hosts_every_change_is_refused(player, winner, event):
    path = f"/events/{event['id']}"
    refusals = [
        player.delete(f"{path}/entrants/{winner.id}", expect=409),
        player.call("PUT", f"{path}/entrants/{winner.id}", expect=409),
        player.patch(path, {"locked": True}, expect=409),
        player.post(f"{path}/extend", {"minutes": 5}, expect=409),
        *(player.post(f"{path}/{name}", expect=409) for name in ("start", "end", "cancel")),
    ]
    assert {each["code"] for each in refusals} == {"event_final"}


def test_a_removal_that_is_overtaken_by_the_end_is_refused(winner, event):
    as_first_read = Event(pk=UUID(event["id"]), is_final=False)
    with pytest.raises(Conflict, match="final"):
        set_removed(as_first_read, winner.id, True)


def test_a_deleted_account_keeps_its_place_without_name_or_games(player, winner, event):
    path, before = f"/events/{event['id']}", event_board(player, event)
    winner.delete("/me")

    first, second = before["results"]
    kept = first | {"player": DELETED, "submissions": [None, None]}
    assert event_board(player, event) == before | {"results": [kept, second]}
    player.get(f"/submissions/{first['submissions'][0]}/replay", expect=404)
    assert player.get(f"{path}/entrants")["results"][0]["player"] == DELETED
    [played] = player.get(f"/players/{player.id}/events")["results"]
    assert (played["rank"], played["entrants"]) == (2, 2)
    table = player.send("GET", f"{path}/leaderboard.csv").content.decode()
    assert table.splitlines()[1] == "1,Deleted account,95,45,50,4000,0,person,"
    [ended] = [each for each in player.get("/feed")["results"] if each["type"] == "event.ended"]
    assert "\n1. Deleted account, 95 over par\n2. " in body_of(ended, "slack")["text"]
    assert rebuild_boards(keep=False) == []


def test_the_terminal_and_the_admin_show_a_deleted_account(player, winner, event):
    winner.delete("/me")
    console = Console(record=True, width=100)
    console.print(draw_event_board(event, event_board(player, event)))
    assert re.search(r"1 +Deleted account +95 +45 50", console.export_text())
    page = signed_in("the moderator", "moderator").read(f"events/{Event.objects.get().tally.pk}/")
    assert "Deleted account" in page


def test_a_void_round_counts_for_a_deleted_account_no_more_than_for_others(player, winner, event):
    winner.delete("/me")
    for is_void, expected in (
        (True, [(player.id, 1, [52, 49]), (None, 2, [52, 50])]),
        (False, [(None, 1, [45, 50]), (player.id, 2, [50, 49])]),
    ):
        set_challenge_void(round_of(event), is_void)
        work()
        assert standing(player, event, "scores") == expected
    player.delete("/me")
    set_challenge_void(round_of(event), True)
    work()
    assert rebuild_boards(keep=False) == []


def test_a_hidden_player_wins_no_place_back_by_deleting_their_account(player, winner, event):
    change_player(Player.objects.get(pk=winner.id), is_hidden=True)
    winner.delete("/me")
    assert standing(player, event) == [(player.id, 1)]
    assert rebuild_boards(keep=False) == []


def final_results(events):
    """All but who and which game a row is, which a new name or a deletion takes away."""
    boards = [every_row(board_of(Event.objects.get(pk=event["id"]))) for event in events]
    rows = [[row | {"player": None, "submissions": None} for row in board] for board in boards]
    changes = RatingChange.objects.filter(event__in=[event["id"] for event in events])
    return rows, list(changes.order_by("id").values_list("before", "after"))


@pytest.mark.parametrize("seed", range(3))
def test_no_action_of_a_host_or_player_changes_a_final_result(api, clock, seed):
    chance = random.Random(seed)
    host, *others = entrants = [
        api.register("otter"),
        api.register("heron"),
        api.guest(),
        api.guest(),
    ]
    everyone = [*entrants, api.register("outsider")]
    group = host.post("/groups", {"name": "Club"})
    for each in others:
        each.post("/groups/join", {"invite": group["invite"]})

    def race_among_friends():
        race = host.post("/races", {"ruleset": "all-in-a-row"})
        deal_rounds()
        for each in others:
            join(each, race)
        return open_event(host, race, clock)

    events = []
    for begin in (
        lambda: open_event(host, make_event(host, *entrants), clock),
        lambda: open_event(host, make_event(host, *entrants, group=group["id"]), clock),
        race_among_friends,
        lambda: quick_race(clock, *entrants),
    ):
        events.append(event := begin())
        for each in chance.sample(entrants, 3):  # the fourth never looks
            play_round(each, event, chance.randint(48, 51), seconds=1, clock=clock)
        clock.shift(30 * 60)
        settle()
    final = final_results(events)
    assert [len(board) for board in final[0]] == [4] * 4
    assert len(final[1]) == 3

    def requests(event, other):
        path, challenge = f"/events/{event['id']}", round_of(event)
        guest = {"name": "outsider", "password": "correct horse battery"}
        return [
            *(
                ("POST", f"{path}/{name}")
                for name in ("start", "end", "cancel", "leave", "rematch")
            ),
            *((method, f"{path}/entrants/{other.id}") for method in ("DELETE", "DELETE", "PUT")),
            ("POST", f"{path}/extend", {"minutes": 60}),
            ("PATCH", path, {"locked": True}),
            ("POST", "/events/join", {"code": event["code"]}),
            ("POST", f"/challenges/{challenge}/attempts"),
            ("POST", f"/challenges/{challenge}/submissions", {"moves": challenge.deal.line}),
            ("PATCH", "/me", {"name": f"Renamed {other.id}", "guest": True}),
            ("PATCH", "/me", {"bot": True}),
            ("POST", "/tokens", guest | {"guest_token": other.player["token"]}),
            ("DELETE", f"/groups/{group['id']}/members/{other.id}"),
        ]

    def act(player, *request):
        response = player.send(*request)
        if request[1].endswith("/attempts") and response.is_success:
            attempt = response.json()
            player.finish(player.play(attempt, moves_scoring(round_of(event), 47)))
        settle()
        continue_changes()
        assert final_results(events) == final, request

    for ending in [("DELETE", f"/groups/{group['id']}"), *[("DELETE", "/me")] * 3]:
        for _ in range(15):
            event, player = chance.choice(events), chance.choice([everyone[0], *everyone])
            act(player, *chance.choice(requests(event, chance.choice(entrants))))
        act(everyone.pop(0) if ending[1] == "/me" else host, *ending)
    assert rebuild_boards(keep=False) == []

from datetime import datetime
from itertools import combinations

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from cardrules.registry import RULESETS
from common.skill import Skill, after_race
from events.models import Entrant, Event, HouseGame, Rating
from events.races import matching
from leaderboards.models import Submission
from leaderboards.ranking.rebuild import rebuild_boards
from play.tasks import run_events
from tests.support.events import (
    deal_rounds,
    event_board,
    join,
    open_event,
    play_round,
    quick_race,
    round_of,
    settle,
    standing,
)
from tests.support.league import in_parallel

pytestmark = pytest.mark.django_db
ROW = {"ruleset": "all-in-a-row"}


def make_race(host, *rivals):
    race = host.post("/races", ROW, expect=201)
    deal_rounds()
    for rival in rivals:
        join(rival, race)
    return race


def fresh(player, race):
    return player.get(f"/events/{race['id']}")


def test_time_runs_from_the_opening_and_the_race_ends_when_all_have_finished(api, player, clock):
    rival = api.guest()
    race = open_event(player, make_race(player, rival), clock)
    assert (race["minutes"], race["tie_break"], race["entrants"]) == (5, "time", 2)
    assert join(api.guest(), race, expect=409)["code"] == "race_started"
    play_round(player, race, 50, seconds=20, clock=clock)
    settle()
    assert fresh(player, race)["status"] == "open"
    play_round(rival, race, 50, seconds=1, clock=clock)
    settle()
    assert (fresh(player, race)["status"], fresh(player, race)["final"]) == ("closed", True)
    assert standing(player, race, "milliseconds") == [(player.id, 1, 20_000), (rival.id, 2, 21_000)]
    assert not Rating.objects.exists()


def test_added_time_takes_a_race_to_an_hour_at_most(player):
    path = f"/events/{make_race(player)['id']}/extend"
    assert player.post(path, {"minutes": 55})["minutes"] == 60
    assert "an hour at most" in player.post(path, {"minutes": 1}, expect=400)["fields"]["minutes"]


def test_rivals_see_scores_as_they_fall(api, player, clock):
    rival = api.guest()
    race = open_event(player, make_race(player, rival), clock)
    player.start(round_of(race))
    play_round(rival, race, 49, finish=False)
    state = player.get(f"/events/{race['id']}/progress")
    shown = [
        (each["player"]["id"], each["round"], each["score"], each["finished"])
        for each in state["progress"]
    ]
    assert (state["status"], shown) == (
        "open",
        [(rival.id, 1, 49, False), (player.id, 1, 52, False)],
    )


def test_a_race_has_eight_places_and_its_host_can_leave_the_lobby(api, player):
    rivals = [api.guest() for _ in range(7)]
    race = make_race(player, *rivals)
    assert join(api.guest(), race, expect=409)["code"] == "event_full"
    player.post(f"/events/{race['id']}/leave")
    assert (fresh(rivals[1], race)["host"]["id"], fresh(rivals[1], race)["entrants"]) == (
        rivals[0].id,
        7,
    )
    assert rebuild_boards(keep=False) == []


def test_a_rematch_enters_only_those_who_ask(api, player, clock):
    stayer, leaver = api.guest(), api.guest()
    race = open_event(player, make_race(player, stayer, leaver), clock)
    path = f"/events/{race['id']}"
    assert stayer.post(f"{path}/rematch", expect=409)["code"] == "race_not_over"
    leaver.post(f"{path}/leave")
    clock.shift(300)
    again = stayer.post(f"{path}/rematch")
    assert again["entrants"] == 1
    assert player.post(f"{path}/rematch")["id"] == again["id"]
    assert player.get(f"{path}/progress")["rematch"] == again["id"]
    assert (again["host"]["id"], sorted(standing(player, again))) == (
        stayer.id,
        [(player.id, 1), (stayer.id, 1)],
    )
    assert leaver.post(f"{path}/rematch")["entrants"] == 3


def test_a_rematch_that_was_called_off_can_be_called_again(api, player, clock):
    rival = api.guest()
    race = open_event(player, make_race(player, rival), clock)
    clock.shift(300)
    first = player.post(f"/events/{race['id']}/rematch")
    called = rival.get(f"/events/{race['id']}/progress")
    player.post(f"/events/{first['id']}/leave")
    assert fresh(rival, race)["rematch"] is None
    assert rival.get(f"/events/{race['id']}/progress")["revision"] != called["revision"]
    second = rival.post(f"/events/{race['id']}/rematch")
    assert (second["id"] != first["id"], second["host"]["id"]) == (True, rival.id)


@pytest.mark.parametrize("locked", [False, True])
def test_a_races_code_shows_a_latecomer_its_scores_and_rematch(api, player, clock, locked):
    removed = api.guest()
    race = make_race(player, removed)
    path, code = f"/events/{race['id']}", {"code": race["code"]}
    assert api.post("/events/preview", code)["race"] is None
    player.patch(path, {"locked": locked})
    player.delete(f"{path}/entrants/{removed.id}")
    play_round(player, open_event(player, race, clock), 50, finish=False)
    clock.shift(300)
    again = player.post(f"{path}/rematch")
    assert removed.post("/events/preview", code)["race"] is None
    assert removed.get(path, expect=403)["code"] == "removed"
    shown = api.post("/events/preview", code)["race"]
    if locked:
        assert shown is None
    else:
        assert (shown["progress"][0]["best_score"], shown["rematch_code"]) == (50, again["code"])


def test_a_quick_racer_who_misses_the_rematch_can_watch_it(api, player, clock):
    late = api.guest()
    race = quick_race(clock, player, late)
    clock.shift(300)
    again = player.post(f"/events/{race['id']}/rematch")
    deal_rounds()
    open_event(player, again, clock)
    assert late.post(f"/events/{race['id']}/rematch", expect=409)["code"] == "race_started"
    code = late.post("/events/preview", {"code": race["code"]})["race"]["rematch_code"]
    assert late.post("/events/preview", {"code": code})["race"]["progress"] == []


def test_a_quick_race_changes_ratings_once_and_leaving_counts_as_it_stands(api, clock):
    winner, leaver, idle = players = [api.guest() for _ in range(3)]
    race = quick_race(clock, *players)
    assert winner.post("/races/queue", ROW)["event"] == race["id"]
    idle.start(round_of(race))
    play_round(winner, race, 45, seconds=5, clock=clock)
    attempt = play_round(leaver, race, 50, finish=False)
    leaver.post(f"/events/{race['id']}/leave")
    leaver.post(f"/attempts/{attempt['id']}/undo", {"version": 2}, expect=409)
    assert leaver.get("/races/queue") == {"event": None, "waiting": False}
    clock.shift(300)
    for _ in range(2):
        settle()

    assert standing(idle, race, "scores") == [
        (winner.id, 1, [45]),
        (leaver.id, 2, [50]),
        (idle.id, 3, [52]),
    ]
    board = idle.get("/ratings?game=all-in-a-row&limit=2")
    rows = board["results"] + idle.get(board["next"])["results"]
    assert [
        (row["player"]["id"], row["rank"], row["races"], row["provisional"]) for row in rows
    ] == [(each.id, rank, 1, True) for rank, each in enumerate(players, start=1)]
    assert (
        rows[0]["rating"] > rows[1]["rating"] == 1500 > rows[2]["rating"] == board["me"]["rating"]
    )
    assert idle.get("/ratings?game=all-in-a-row&around=me&limit=2")["results"] == rows[1:]
    assert fresh(winner, race)["me"]["rating"] == {"before": 1500, "after": rows[0]["rating"]}
    [rating] = api.get(f"/players/{winner.id}/ratings")["results"]
    assert [change["after"] for change in rating["history"]] == [rows[0]["rating"]]
    assert api.get("/ratings?game=accordion")["count"] == 0


def test_those_waiting_are_split_by_ruleset_kind_and_rating(api, clock):
    people = [api.guest() for _ in range(10)]
    for index, each in enumerate(people):
        Rating.objects.create(
            player_id=each.id, game="all-in-a-row", mu=index % 2 * 30, sigma=1, rating=0
        )
        each.post("/races/queue", ROW)
    bot, other = api.register("otter", bot=True), api.guest()
    bot.post("/races/queue", ROW)
    other.post("/races/queue", {"ruleset": "accordion"})
    clock.shift(2)
    run_events()
    races = [each.get("/races/queue")["event"] for each in people]
    assert races == races[:2] * 5
    assert len(set(races) - {None}) == 2
    assert [each.get("/races/queue")["waiting"] for each in (bot, other)] == [True, True]


@pytest.mark.django_db(transaction=True)
def test_matching_twice_while_players_cancel_gives_each_one_race_at_most(api, clock):
    players = [api.guest() for _ in range(4)]
    for each in players:
        each.post("/races/queue", ROW)
    clock.shift(2)
    cancels = [lambda each=each: each.delete("/races/queue") for each in players[:2]]
    *replies, _, _ = in_parallel(*cancels, *[matching.match_waiting_players] * 2)
    race = Event.objects.get()
    entered = set(Entrant.objects.values_list("player", flat=True))
    for each, reply in zip(players, replies, strict=False):
        assert reply["event"] == (str(race.pk) if each.id in entered else None)
    assert entered >= {each.id for each in players[2:]}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_alone_i_race_house_players_who_reach_no_board_or_rating(api, player, clock, ruleset):
    race = quick_race(clock, player, ruleset=ruleset)
    for _ in range(14):
        run_events()
        clock.shift(1)
    progress = player.get(f"/events/{race['id']}/progress")["progress"]
    assert [each["house"] for each in progress] == [True] * 3
    assert all(1 <= len(each.moves) <= 12 for each in round_of(race).attempts.all())

    player.finish(player.start(round_of(race)))
    clock.shift(5)
    settle()
    assert fresh(player, race)["final"]
    assert set(Submission.objects.values_list("status", flat=True)) == {"verified"}
    house = [row for row in event_board(player, race)["results"] if row["house"]]
    assert len(house) == 3
    assert player.get(f"/submissions/{house[0]['submissions'][0]}/replay")["moves"]
    assert player.board(round_of(race), "board=bots")["count"] == 0
    assert api.get("/standings?board=bots")["count"] == Rating.objects.count() == 0
    api.get(f"/players/{house[0]['player']['id']}", expect=404)

    again = player.post(f"/events/{race['id']}/rematch")
    deal_rounds()
    assert datetime.fromisoformat(fresh(player, again)["opens_at"]) > timezone.now()


def rematch_with_the_house(player, clock):
    race = quick_race(clock, player)
    clock.shift(300)
    settle()
    return player.post(f"/events/{race['id']}/rematch")


def test_house_players_go_home_when_their_race_is_cancelled_in_the_lobby(player, clock):
    cancelled = rematch_with_the_house(player, clock)
    player.post(f"/events/{cancelled['id']}/cancel")
    open_event(player, make_race(player), clock)
    run_events()
    assert not HouseGame.objects.exists()


def test_a_house_player_who_is_removed_waits_to_be_let_back(player, clock):
    race = rematch_with_the_house(player, clock)
    deal_rounds()
    house = HouseGame.objects.filter(entrant__event=race["id"])[0].entrant.player
    entrant = f"/events/{race['id']}/entrants/{house.pk}"
    player.delete(entrant)
    for _ in range(10):
        clock.shift(3)
        run_events()
    player.send("PUT", entrant)
    clock.shift(3)
    run_events()
    assert round_of(race).attempts.filter(player=house).exists()


skills = st.builds(Skill, st.floats(0, 50), st.floats(1, 25 / 3))
ranks = st.lists(st.integers(1, 4), min_size=2, max_size=8)


@given(skills, st.lists(skills, min_size=6, max_size=6), ranks)
def test_among_equals_equal_results_earn_the_same_and_a_better_place_more(skill, others, ranks):
    after = after_race([skill, skill, *others][: len(ranks)], ranks)
    if ranks[0] == ranks[1]:
        assert after[0] == pytest.approx(after[1])
    else:
        assert (after[0].mu > after[1].mu) == (ranks[0] < ranks[1])


@given(st.lists(skills, min_size=8, max_size=8), ranks)
def test_a_better_place_never_earns_less(skills, ranks):
    field = skills[: len(ranks)]
    earned = [after_race(field, [place, *ranks[1:]])[0].mu for place in range(6)]
    assert all(better >= worse - 1e-9 for better, worse in combinations(earned, 2))

import csv
import io
import random

import pytest
from django.db.models import F

from accounts.changes import change_player
from events.models import Entrant, EntrantCount, EventTally
from games.models import Deal
from leaderboards.models import Submission
from leaderboards.ranking.rebuild import rebuild_boards
from leaderboards.results.moderation import restore_result, set_challenge_void, void_result
from players.models import Player
from tests.support.events import (
    close_event,
    event_board,
    join,
    make_event,
    open_event,
    play_round,
    round_of,
    settle,
    standing,
)
from tests.support.league import make_challenge, work

pytestmark = pytest.mark.django_db
TWO_ROUNDS = ("all-in-a-row", "accordion")


@pytest.fixture
def hold(api, player, clock):
    """Opens an event that `player` hosts, and gives it with its entrants."""

    def opened(entrants, **settings):
        guests = [api.guest() for _ in range(entrants)]
        return open_event(player, make_event(player, *guests, **settings), clock), *guests

    return opened


def test_entrants_rank_by_over_par_and_an_unplayed_round_counts_untouched(hold, player):
    event, both, one, looked, absent = hold(4, rulesets=TWO_ROUNDS)
    play_round(both, event, 49, 2)
    play_round(both, event, 48)
    play_round(one, event, 50)
    looked.finish(looked.start(round_of(event)))
    settle()
    assert standing(player, event, "over_par", "scores", "moved") == [
        (both.id, 1, 96, [48, 49], True),
        (one.id, 2, 101, [50, 52], True),
        (looked.id, 3, 103, [52, 52], False),
        (absent.id, 3, 103, [52, 52], False),
    ]


@pytest.mark.parametrize(
    ("tie_break", "ranks"), [("time", [3, 1, 1]), ("undos", [1, 3, 2]), ("none", [1, 1, 1])]
)
def test_equal_totals_are_split_by_the_tie_break(hold, clock, tie_break, ranks):
    event, *entrants = hold(3, tie_break=tie_break)
    line = round_of(event).deal.line
    for entrant, seconds, restarted in zip(entrants, (9, 4, 4), (0, 3, 1), strict=True):
        attempt = entrant.play(entrant.start(round_of(event)), line[:restarted])
        if restarted:
            undo = {"version": attempt["version"], "restart": True}
            attempt = entrant.post(f"/attempts/{attempt['id']}/undo", undo)
        clock.shift(seconds)
        attempt = entrant.play(attempt, line[:4])
        clock.shift(60)  # time after the last move is free
        entrant.finish(attempt)
    settle()
    mine = [event_board(entrant, event)["me"] for entrant in entrants]
    assert [row["rank"] for row in mine] == ranks
    assert [(row["milliseconds"], row["undos"]) for row in mine] == [
        (9000, 0),
        (4000, 3),
        (4000, 1),
    ]


def test_one_who_took_every_move_back_is_above_one_who_never_moved(hold, player, clock):
    event, absent, undid = hold(2)
    attempt = play_round(undid, event, 51, finish=False)
    undid.finish(undid.post(f"/attempts/{attempt['id']}/undo", {"version": 1}))
    close_event(player, event, clock)
    assert standing(player, event, "over_par") == [(undid.id, 1, 52), (absent.id, 2, 52)]


def test_every_page_and_every_own_rank_agree_with_a_plain_count(hold, player, clock):
    event, *entrants = hold(24, minutes=31 * 24 * 60)
    chance, keys = random.Random(1), {}
    for entrant in entrants:
        score, seconds = chance.choice([50, 51]), chance.choice([0.001, 0.064, 4, 4, 262, 17_000])
        play_round(entrant, event, score, seconds=seconds, clock=clock)
        keys[entrant.id] = (score, seconds)
    settle()
    ranks = {who: 1 + sum(other < key for other in keys.values()) for who, key in keys.items()}

    page, rows = {"next": f"/events/{event['id']}/leaderboard?limit=5"}, []
    while page["next"]:
        rows += (page := player.get(page["next"]))["results"]
    assert [(row["player"]["id"], row["rank"]) for row in rows] == sorted(
        ranks.items(), key=lambda each: each[::-1]
    )
    assert player.get(page["previous"])["results"] == rows[15:20]
    for entrant in entrants:
        around = event_board(entrant, event, "around=me&limit=3")
        assert around["me"] in around["results"]
        assert all(row in rows for row in around["results"])
        assert event_board(entrant, event, "limit=1")["me"]["rank"] == ranks[entrant.id]
    assert rebuild_boards(keep=False) == []


def test_a_proven_par_finishes_a_round_by_itself(hold):
    event, entrant = hold(1, rulesets=["all-in-a-row-strict"])
    par = event["rounds"][0]["par"]
    assert par > 0
    assert play_round(entrant, event, par, finish=False)["finished"]
    settle()
    assert standing(entrant, event, "over_par") == [(entrant.id, 1, 0)]


def test_only_the_first_game_of_a_round_counts(hold):
    event, entrant = hold(1)
    play_round(entrant, event, 50)
    assert not play_round(entrant, event, 45)["ranked"]
    refusal = entrant.submit(round_of(event), [], expect=422)
    settle()
    assert refusal["code"] == "live_play_required"
    assert standing(entrant, event, "scores") == [(entrant.id, 1, [50])]


def test_moderation_reaches_the_board(hold, player):
    event, first, second = hold(2)
    result = Submission.objects.get(pk=play_round(first, event, 48)["id"])
    play_round(second, event, 50)
    settle()
    sound, account = standing(player, event, "over_par"), Player.objects.get(pk=first.id)

    void_result(result)
    assert standing(player, event, "over_par") == [(second.id, 1, 50)]
    assert event_board(player, event)["count"] == 1
    restore_result(result)
    change_player(account, is_banned=True)
    assert standing(player, event) == [(second.id, 1)]
    change_player(account, is_banned=False)
    assert standing(player, event, "over_par") == sound
    change_player(account, name="otter")
    assert event_board(player, event)["results"][0]["player"]["name"] == "otter"
    first.delete("/me")
    assert (standing(player, event), event_board(player, event)["count"]) == ([(second.id, 1)], 1)
    set_challenge_void(round_of(event), True)
    work()
    assert standing(player, event, "over_par") == [(second.id, 1, 52)]
    assert rebuild_boards(keep=False) == []


def test_a_par_that_falls_changes_over_par_for_everyone(hold, player):
    event, better, absent = hold(2)
    Deal.objects.update(par=50, floor=0)
    assert standing(player, event, "over_par") == [(better.id, 1, 2), (absent.id, 1, 2)]
    play_round(better, event, 48)
    settle()
    assert standing(player, event, "over_par") == [(better.id, 1, 0), (absent.id, 2, 4)]


def test_an_event_stays_out_of_the_daily_league(api, hold, player, clock):
    daily = make_challenge()
    event, entrant = hold(1, rulesets=["all-in-a-row"] * 2)
    paths = [
        "/challenges",
        "/calendar",
        "/standings?period=all",
        f"/challenges/{daily}/leaderboard",
    ]
    paths += [f"/players/{entrant.id}", f"/players/{entrant.id}/results"]
    before = [entrant.get(path) for path in paths]
    assert [each["id"] for each in before[0]["results"]] == [daily.slug]
    result = play_round(entrant, event, 40)
    close_event(player, event, clock)
    assert [entrant.get(path) for path in paths] == before
    assert entrant.get(f"/submissions/{result['id']}")["points"] == 0
    assert entrant.start(daily)["ranked"]


def test_a_cancelled_event_excuses_nobody_a_day(api, hold, player, clock):
    regular = api.guest()
    regular.submit(make_challenge(), [])
    clock.shift(24 * 3600)
    event, _ = hold(1)
    clock.shift(1)
    player.post(f"/events/{event['id']}/cancel")
    clock.shift(24 * 3600)
    assert api.get(f"/players/{regular.id}")["current_streak"] == 0


def test_playing_it_later_tells_where_i_would_have_come(hold, player, clock):
    event, first, second = hold(2)
    play_round(first, event, 46, seconds=5, clock=clock)
    play_round(second, event, 48, seconds=5, clock=clock)
    assert player.get(f"/events/{event['id']}/practice", expect=409)["code"] == "challenge_open"
    close_event(player, event, clock)
    final = standing(player, event)
    for score, seconds, rank in ((48, 6, 3), (48, 4, 2), (45, 60, 1)):
        assert not play_round(player, event, score, seconds=seconds, clock=clock)["ranked"]
        work()
        mine = player.get(f"/events/{event['id']}/practice")
        assert (mine["rank"], mine["count"], mine["over_par"]) == (rank, 2, score)
    assert standing(player, event) == final


def test_the_csv_has_each_round_and_names_as_text(api, hold, player, clock):
    event, *_ = hold(0, rulesets=TWO_ROUNDS)
    join(entrant := api.register("=1+1"), event)
    play_round(entrant, event, 50, 2, seconds=2, clock=clock)
    settle()
    text = player.send("GET", f"/events/{event['id']}/leaderboard.csv").content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text))) == [
        [
            "rank",
            "player",
            "over_par",
            "round_1",
            "round_2",
            "milliseconds",
            "undos",
            "kind",
            "player_id",
        ],
        ["1", "'=1+1", "101", "", "50", "2000", "0", "person", str(entrant.id)],
    ]


def test_a_profile_lists_closed_events_to_those_who_may_see_them(api, hold, player, clock):
    event, entrant, _ = hold(2)
    play_round(entrant, event, 50)
    path = f"/players/{entrant.id}/events"
    assert player.get(path)["results"] == []
    close_event(player, event, clock)
    [row] = player.get(path)["results"]
    assert (row["id"], row["rank"], row["entrants"], row["over_par"]) == (event["id"], 1, 2, 50)
    assert api.get(path)["results"] == api.guest().get(path)["results"] == []
    assert entrant.get("/me/data")["events"] == ["Club night"]


@pytest.mark.parametrize("is_void", [False, True], ids=["nobody played", "the round is void"])
def test_a_profile_gives_no_first_place_without_a_result(hold, player, clock, is_void):
    event, entrant, _ = hold(2)
    if is_void:
        play_round(entrant, event, 50)
        set_challenge_void(round_of(event), True)
    close_event(player, event, clock)
    assert player.get(f"/players/{entrant.id}/events")["results"] == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Entrant.objects.update(total=7),
        lambda: EntrantCount.objects.update(players=F("players") + 1),
        lambda: EventTally.objects.update(players=9),
    ],
)
def test_rebuilding_repairs_an_events_board(hold, damage):
    event, entrant, other = hold(2)
    play_round(entrant, event, 50)
    settle()
    sound = event_board(other, event, "limit=1")
    damage()
    assert event_board(other, event, "limit=1") != sound
    assert rebuild_boards()[0].startswith("Event")
    assert (event_board(other, event, "limit=1"), rebuild_boards(keep=False)) == (sound, [])

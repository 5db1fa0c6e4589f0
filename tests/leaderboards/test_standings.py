from collections import Counter
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leaderboards.boards.profiles import streaks
from leaderboards.ranking.points import points_for
from leaderboards.ranking.rank_counts import STANDINGS
from leaderboards.results.moderation import set_challenge_void
from tests.support.league import make_challenge, moves_scoring, work

DAY = timedelta(days=1)


def play(player, challenge, score):
    player.submit(challenge, moves_scoring(challenge, score))
    work()


def test_points_fall_by_a_tenth_for_each_step_from_par():
    scores = [3, 4, 5, 6, 13, 52]
    assert [points_for(score, par=3) for score in scores] == [100, 90, 81, 73, 35, 1]


@given(st.lists(st.integers(0, 300_000) | st.integers(4000, 4200), min_size=1))
def test_slots_count_everyone_ahead_exactly_once(totals):
    counts = Counter(slot for points in totals for slot in STANDINGS.slots_holding(points))
    for points in totals:
        ranges = STANDINGS.slots_above(points)
        ahead = sum(n for slot, n in counts.items() for low, high in ranges if low <= slot <= high)
        assert ahead == sum(other > points for other in totals)


@pytest.mark.parametrize(
    ("played", "excused", "expected"),
    [
        ([], [], (0, 0)),
        ([8, 9, 10], [], (3, 3)),
        ([8, 9], [], (2, 2)),  # today is not over
        ([5, 6, 7, 8], [], (0, 4)),
        ([1, 2, 3, 9], [], (1, 3)),
        ([7, 8, 10], [9], (3, 3)),
    ],
)
def test_streaks(played, excused, expected):
    days = "".join("01"[day in played] for day in range(1, 11))
    assert streaks(days, date(2027, 1, 10), {date(2027, 1, day) for day in excused}) == expected


@pytest.mark.django_db
def test_points_add_up_by_period_and_past_periods_stay_readable(api, player, clock):
    play(player, make_challenge(), 0)
    play(player, make_challenge("accordion"), 3)
    clock.shift(7 * DAY)
    play(player, make_challenge(), 1)
    clock.shift(7 * DAY)
    play(player, make_challenge(), 10)

    def mine(query):
        me = player.get(f"/standings?{query}")["me"]
        return me and (me["points"], me["games"])

    assert mine("period=week") == mine("period=month") == (35, 1)
    assert mine("period=all") == (306, 4)
    assert mine("period=all&ruleset=accordion") == (81, 1)
    assert mine("period=2099-03") == (271, 3)
    assert mine("period=2099-W12") == (181, 2)
    assert mine("period=2098-W01") is mine("period=all&board=bots") is None
    assert api.get("/standings?period=2099-W12")["period"] == {
        "id": "2099-W12",
        "name": None,
        "complete": True,
        "counts": None,
        "first_day": "2099-03-16",
        "last_day": "2099-03-22",
        "earlier": "2099-W11",
        "later": "2099-W13",
    }


@pytest.mark.django_db
@pytest.mark.parametrize("period", ["2026-13", "2025-W53", "0000-01", "9999-12", "decade"])
def test_a_period_that_does_not_exist_is_refused(api, period):
    assert "period" in api.get(f"/standings?period={period}", expect=400)["fields"]


@pytest.mark.django_db
def test_a_streak_survives_registering_and_lapses_by_itself(api, player, clock):
    for _ in range(3):
        clock.shift(DAY)
        play(player, make_challenge(), 9)
    player.patch("/me", {"name": "otter", "password": "correct horse battery"})

    def shown():
        profile = api.get(f"/players/{player.id}")
        return profile["current_streak"], profile["best_streak"]

    assert shown() == (3, 3)
    clock.shift(DAY)
    assert shown() == (3, 3)
    clock.shift(DAY)
    assert shown() == (0, 3)


@pytest.mark.django_db
def test_a_void_day_gives_no_points_and_breaks_no_streak(api, clock):
    present, absent = api.guest(), api.guest()
    for players in ([present, absent], [present], [present, absent]):
        clock.shift(DAY)
        challenge = make_challenge()
        for player in players:
            play(player, challenge, 0)
        if len(players) == 1:
            set_challenge_void(challenge, True)
            work()
    profiles = [api.get(f"/players/{player.id}") for player in (present, absent)]
    assert [(each["current_streak"], each["points"]) for each in profiles] == [(3, 200), (2, 200)]


@pytest.mark.django_db
def test_a_profile_sums_up_the_history(api, player, clock):
    play(player, make_challenge(), 0)
    play(player, make_challenge("accordion"), 3)
    clock.shift(DAY)
    play(player, make_challenge(), 2)
    player.submit(make_challenge("accordion"), [])

    profile = api.get(f"/players/{player.id}")
    assert (profile["games"], profile["wins"], profile["share_at_par"]) == (3, 1, 0.333)
    assert profile["spread"] == {"0": 1, "2": 2}
    assert profile["rulesets"]["accordion"]["points"] == 81

    path = f"/players/{player.id}/results"
    first = api.get(f"{path}?limit=2")
    history = first["results"] + api.get(first["next"])["results"]
    assert [(each["score"], each["rank"]) for each in history] == [(2, 1), (3, 1), (0, 1)]
    mine_today = player.get(f"{path}?since=2099-03-19")["results"]
    assert [each["status"] for each in mine_today] == ["pending", "verified"]

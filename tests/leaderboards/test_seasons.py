import csv
import io
import json
from datetime import date, timedelta

import pytest
from django.core.exceptions import ValidationError

from accounts.cleanup import remove_idle
from leaderboards import tasks
from leaderboards.models import Backfill, Standing, Submission, Table
from leaderboards.ranking import seasons
from leaderboards.ranking.rebuild import rebuild_boards
from leaderboards.results.moderation import restore_result, void_result
from tests.support.league import make_challenge, moves_scoring, work

pytestmark = pytest.mark.django_db
MARCH = [date(2099, 3, day) for day in range(1, 32)]


@pytest.fixture
def players(api, clock):
    """Three who played from the 16th to today, the 18th, for 100, 90 and 81 points in turn."""
    players = [api.register(name) for name in ("otter", "=heron", "vole")]
    for day in range(3):
        challenge = make_challenge(days_ahead=-2 if day == 0 else 1)
        clock.move_to(challenge.opens_at + timedelta(hours=12))
        for player, score in zip(players, [(0, 1, 2), (2, 0, 1), (2, 2, 0)][day], strict=True):
            player.submit(challenge, moves_scoring(challenge, score))
    work()
    return players


def points(api, period):
    return {
        row["player"]["name"]: row["points"]
        for row in api.get(f"/standings?period={period}")["results"]
    }


def test_a_day_and_a_year_have_standings(api, players):
    assert (
        points(api, "day") == points(api, "2099-03-18") == {"vole": 100, "otter": 81, "=heron": 81}
    )
    assert points(api, "year") == points(api, "2099") == {"otter": 262, "=heron": 271, "vole": 271}
    period = api.get("/standings?period=2099-03-17")["period"]
    assert (period["earlier"], period["later"], period["complete"]) == (
        "2099-03-16",
        "2099-03-18",
        True,
    )
    for bad in ("2099-02-30", "0000", "2099-3"):
        api.get(f"/standings?period={bad}", expect=400)
    api.get("/standings?period=season", expect=404)


def test_a_season_over_past_days_is_counted_in_batches_while_results_change(
    api, players, monkeypatch
):
    monkeypatch.setattr(seasons, "RESULTS_AT_A_TIME", 1)
    season = seasons.create_season("Spring", MARCH[16], MARCH[30])
    tasks.backfill_standings()
    assert not api.get("/standings?period=season")["period"]["complete"]
    assert (api.get("/seasons")["results"][0]["podium"], rebuild_boards(keep=False)) == ([], [])
    counted, to_come = (
        Submission.objects.filter(player=each.id).latest("id") for each in players[::2]
    )
    void_result(counted)
    void_result(to_come)
    work(Backfill)
    assert points(api, season.period) == {"otter": 81, "=heron": 181, "vole": 90}
    restore_result(to_come)
    assert points(api, "season") == {"otter": 81, "=heron": 181, "vole": 190}
    assert rebuild_boards(keep=False) == []
    Standing.objects.filter(table__period=season.period).update(points=1)
    assert season.period in rebuild_boards()[0]


def test_past_seasons_have_champions(api, players):
    winter = seasons.create_season("Winter", date(2099, 1, 1), MARCH[15])
    spring = seasons.create_season("Spring", MARCH[16], date.max)
    work(Backfill)
    listed = api.get("/seasons")["results"]
    assert [
        (each["name"], each["over"], each["podium"][0]["player"]["name"]) for each in listed
    ] == [
        ("Spring", False, "vole"),
        ("Winter", True, "otter"),
    ]
    period = api.get("/standings?period=season")["period"]
    assert (period["id"], period["name"], period["earlier"], period["later"]) == (
        spring.period,
        "Spring",
        winter.period,
        None,
    )


def test_a_season_is_recounted_only_if_its_results_change(api, players):
    with pytest.raises(ValidationError, match="before it begins"):
        seasons.create_season("Backwards", MARCH[5], MARCH[4])
    first = seasons.create_season("Spring", MARCH[16], MARCH[25])
    work(Backfill)
    period = first.period
    assert seasons.change_season(first, "Long spring", MARCH[16], MARCH[30]).period == period
    second = seasons.change_season(first, "Short spring", MARCH[15], MARCH[15])
    work(Backfill)
    assert points(api, second.period) == {"otter": 100, "=heron": 90, "vole": 81}
    api.get(f"/standings?period={period}", expect=404)
    assert rebuild_boards(keep=False) == []
    while remove_idle(2):
        pass
    assert set(
        Table.objects.filter(period__startswith="season").values_list("period", flat=True)
    ) == {second.period}


def test_all_results_of_some_days_come_in_one_file(api, players):
    bot = api.register("robot", bot=True)
    bot.submit("2099-03-18-all-in-a-row", [])
    work()
    make_challenge(days_ahead=1)
    lines = [
        json.loads(line)
        for line in api.send("GET", "/results.jsonl?since=2099-03-18").text.splitlines()
    ]
    assert lines[0] == {
        "player_id": players[2].id, "name": "vole", "date": "2099-03-18", "ruleset": "all-in-a-row",
        "score": 0, "par": 0, "rank": 1, "points": 100, "board": "people",
    }  # fmt: skip
    assert [(line["rank"], line["board"]) for line in lines[1:]] == [
        (2, "people"),
        (2, "people"),
        (1, "bots"),
    ]

    text = api.send("GET", "/results.csv?until=2099-03-17").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert list(rows[0]) == list(lines[0])
    assert [row["name"] for row in rows] == ["otter", "'=heron", "vole", "'=heron", "vole", "otter"]
    assert (
        "until" in api.get("/results.csv?since=2099-03-18&until=2099-03-17", expect=400)["fields"]
    )

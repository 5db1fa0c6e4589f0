import csv
import io
import json
from datetime import date, timedelta

import pytest
from django.core.exceptions import ValidationError

from accounts import history
from accounts.changes import change_player
from accounts.cleanup import remove_idle
from accounts.deletion import delete_player
from accounts.models import PendingChange
from games.challenges import open_dailies
from games.models import Challenge, PausedRuleset
from leaderboards import tasks
from leaderboards.models import Backfill, Standing, Submission, Table
from leaderboards.ranking import seasons
from leaderboards.ranking.rebuild import rebuild_boards
from leaderboards.results.moderation import restore_result, set_challenge_void, void_result
from notifications.webhooks.messages import body_of
from play.finishing import finish_overdue_games
from players.models import Player
from tests.support.events import close_event, make_event, open_event, play_round
from tests.support.league import add_results, make_challenge, moves_scoring, work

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
    assert not Backfill.objects.exists()
    second = seasons.change_season(first, "Short spring", MARCH[15], MARCH[15])
    work(Backfill)
    assert second.period == period  # so links and embeds keep working
    assert points(api, period) == {"otter": 100, "=heron": 90, "vole": 81}
    assert rebuild_boards(keep=False) == []
    while remove_idle(2):
        pass
    assert set(
        Table.objects.filter(period__startswith="season").values_list("period", flat=True)
    ) == {second.period}


def test_changing_the_days_while_a_season_is_counted_starts_again(api, players, monkeypatch):
    monkeypatch.setattr(seasons, "RESULTS_AT_A_TIME", 1)
    season = seasons.create_season("Spring", MARCH[15], MARCH[15])
    leased = Backfill.objects.get()
    tasks.backfill_standings()
    seasons.change_season(season, "Spring", MARCH[16], MARCH[16])
    seasons.backfill_batch(leased)
    work(Backfill)
    assert points(api, season.period) == {"=heron": 100, "vole": 90, "otter": 81}


def test_plain_season_is_one_under_way_or_else_the_last_to_end(api, clock):
    seasons.create_season("The year", date(2099, 1, 1), MARCH[20])
    seasons.create_season("A weekend", MARCH[6], MARCH[7])
    seasons.create_season("This week", MARCH[15], MARCH[18])
    seasons.create_season("Summer", date(2099, 6, 1), date(2099, 8, 31))
    names = []
    for _ in range(3):
        names.append(api.get("/standings?period=season")["period"]["name"])
        clock.shift(timedelta(days=2))
    assert names == ["This week", "The year", "The year"]


def test_a_season_is_not_complete_until_its_last_game_counts(api, player, clock):
    def state():
        [listed] = api.get("/seasons")["results"]
        for period in (listed["period"], "2099-03-18"):
            assert (
                api.get(f"/standings?period={period}")["period"]["complete"] == listed["complete"]
            )
        return listed["over"], listed["complete"]

    challenge = make_challenge()
    seasons.create_season("One day", MARCH[17], MARCH[17])
    work(Backfill)
    player.play(player.start(challenge), moves_scoring(challenge, 50))
    for moment in (challenge.ends_at, challenge.closes_at):
        clock.move_to(moment)
        assert state() == (False, False)
    finish_overdue_games(10)
    assert state() == (False, False)
    work()
    assert state() == (True, True)


@pytest.mark.parametrize(
    ("scores", "more"),
    [([0] * 12, 2), ([0] * 10 + [1], 0), ([0, 1] + [2] * 11 + [3], 3), ([0] * 3 + [1] * 9, 0)],
)
def test_a_podium_counts_those_whom_it_does_not_name(api, clock, scores, more):
    challenge = make_challenge()
    add_results(challenge, scores)
    seasons.create_season("One day", MARCH[17], MARCH[17])
    work(Backfill)
    clock.move_to(challenge.closes_at)
    assert api.get("/seasons")["results"][0]["podium_more"] == more
    tasks.close_days()
    closed = api.get("/feed")["results"][-1]
    assert (f"And {more} more, " in body_of(closed, "slack")["text"]) == bool(more)


@pytest.mark.parametrize(("movers", "more"), [(12, 2), (2, 0)])
def test_an_events_podium_counts_only_those_who_played(api, player, clock, movers, more):
    entrants = [api.guest() for _ in range(12)]
    event = open_event(player, make_event(player, *entrants, tie_break="none"), clock)
    for entrant in entrants[:movers]:
        play_round(entrant, event, 51)
    close_event(player, event, clock)
    assert player.get("/feed")["results"][-1]["data"]["podium_more"] == more


def places(api, season):
    rows = api.get(f"/standings?period={season.period}")["results"]
    assert rebuild_boards(keep=False) == []
    return [(row["rank"], row["player"]["name"], row["points"]) for row in rows]


@pytest.fixture
def ended(players):
    season = seasons.create_season("Winter", MARCH[14], MARCH[15])
    work(Backfill)
    return season


def test_a_deleted_account_keeps_its_place_in_an_ended_season_only(
    api, players, ended, monkeypatch
):
    running = seasons.create_season("Spring", MARCH[0], MARCH[30])
    work(Backfill)
    assert places(api, ended)[0] == (1, "otter", 100)
    monkeypatch.setattr(history, "RESULTS_AT_A_TIME", 1)
    delete_player(Player.objects.get(name="otter"))
    expected = [(1, None, 100), (2, "=heron", 90), (3, "vole", 81)]
    while change := PendingChange.objects.first():
        assert api.get(f"/standings?period={ended.period}")["count"] == 3
        history.continue_change(change)
    assert places(api, ended) == expected
    assert set(points(api, running.period)) == {"=heron", "vole"}

    champion = api.get("/seasons")["results"][0]["podium"][0]["player"]
    assert champion == {"id": None, "name": None, "deleted": True}
    assert (
        "1,Deleted account,100,1," in api.send("GET", f"/standings.csv?period={ended.period}").text
    )
    second_page = api.get(api.get(f"/standings?period={ended.period}&limit=1")["next"])
    assert second_page["results"][0]["rank"] == 2

    Standing.objects.filter(table__period=ended.period).update(points=1)
    assert rebuild_boards()
    assert places(api, ended) == expected


def test_a_deleted_accounts_place_follows_a_void_and_a_change_of_days(api, players):
    season = seasons.create_season("Winter", MARCH[15], MARCH[16])
    delete_player(Player.objects.get(name="=heron"))  # before the season is counted
    work(Backfill)
    assert places(api, season) == [(1, None, 190), (2, "otter", 181), (3, "vole", 171)]
    for is_void, first in ((True, (1, "otter", 100)), (False, (1, None, 190))):
        set_challenge_void(Challenge.objects.get(date=MARCH[16]), is_void)
        work()
        assert places(api, season)[0] == first
    seasons.change_season(season, "Winter", MARCH[15], MARCH[15])
    work(Backfill)
    assert places(api, season) == [(1, "otter", 100), (2, None, 90), (3, "vole", 81)]


def test_a_banned_account_gains_no_place_by_being_deleted(api, ended):
    change_player(cheat := Player.objects.get(name="otter"), is_banned=True)
    delete_player(cheat)
    assert places(api, ended) == [(1, "=heron", 90), (2, "vole", 81)]


def test_the_standings_offer_a_paused_ruleset_while_it_is_played(api, players, clock):
    clock.shift(timedelta(days=2))
    make_challenge("accordion-strict")
    open_dailies.clear()
    PausedRuleset.objects.bulk_create(map(PausedRuleset, ["all-in-a-row", "accordion-strict"]))
    played = api.get("/standings/rulesets?period=month")["results"]
    assert sorted(played) == ["accordion-strict", "all-in-a-row"]
    assert api.get("/standings/rulesets?period=day")["results"] == ["accordion-strict"]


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

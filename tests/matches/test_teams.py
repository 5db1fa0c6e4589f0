import random
from collections import Counter
from datetime import timedelta
from fractions import Fraction

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.changes import change_player
from accounts.deletion import delete_player
from common.problems import Problem
from events.models import Audience
from leaderboards.models import Status, Submission
from leaderboards.ranking.points import points_for
from leaderboards.ranking.seasons import create_season
from leaderboards.results.moderation import restore_result, set_challenge_void, void_result
from leaderboards.tasks import update_standings
from league.settings import change_league, local_date
from matches.tasks import score_teams
from matches.teams import members
from matches.teams.members import set_team, set_team_by_name
from matches.teams.models import Team, TeamMember, TeamTotal
from matches.teams.totals import recount_next_day, store_next_day
from notifications.webhooks.messages import body_of
from players.models import Player
from players.registration import create_guest
from tests.api.test_growth import cost_of
from tests.matches.league import daily as todays_daily
from tests.matches.league import settle as settle_matches
from tests.staff.helpers import opened_event, round_result
from tests.support.dailies import pass_day, rank_scores
from tests.support.events import settle
from tests.support.league import moves_scoring, work

pytestmark = pytest.mark.django_db


def team_of(name, size):
    players = [create_guest() for _ in range(size)]
    for player in players:
        set_team_by_name(player, name)
    return players


def run_workers():
    work()
    update_standings()
    settle_matches()
    score_teams()
    while store_next_day() or recount_next_day():
        pass


def end_day(clock):
    pass_day(clock)
    run_workers()


def points(api, period="all"):
    results = api.get(f"/teams/standings?period={period}")["results"]
    return {row["team"]["name"]: row["points"] for row in results}


def test_a_team_scores_the_mean_of_its_better_half(api, clock):
    assert points(api) == {}
    large, small, [alone] = team_of("Large", 5), team_of("Small", 2), team_of("=Alone", 1)
    scores = {large[0]: 0, large[1]: 1, small[0]: 1, small[1]: 9, alone: 1, create_guest(): 0}
    rank_scores(todays_daily(), scores)
    rank_scores(todays_daily("all-in-a-row-strict"), {alone: 0})  # not one of the day's match deals
    expected = [(1, "=Alone", 90, 1), (1, "Small", 90, 2), (3, "Large", 63.33, 5)]
    for _ in ("open", "decided"):
        rows = api.get("/teams/standings")["results"]
        assert [(r["rank"], r["team"]["name"], r["points"], r["members"]) for r in rows] == expected
        end_day(clock)

    lines = api.send("GET", "/teams/standings.csv?delimiter=semicolon").text.splitlines()
    assert [line.rpartition(";")[0] for line in lines[1::2]] == [
        "1;'=Alone;90,00;1",
        "3;Large;63,33;5",
    ]
    [entry] = [each for each in api.get("/feed")["results"] if each["type"] == "teams.scored"]
    assert body_of(entry, "slack")["text"] == (
        "The teams on 2099-03-18:\n"
        "1. =Alone, 90 points\n1. Small, 90 points\n3. Large, 63.33 points"
    )


def test_each_period_adds_up_its_match_days(api, clock):
    [otter], today = team_of("Red", 1), timezone.localdate()
    create_season("Term", today + timedelta(1), today + timedelta(30), weekdays=[0, 1, 2, 3, 4])
    for score in range(6):  # from Wednesday to Monday, which is still open
        if score:
            end_day(clock)
        rank_scores(todays_daily(), {otter: score})
    periods = {"day": 59, "2099-03-19": 90, "2099-03-21": 0, "week": 59, "2099-W12": 271}
    periods |= {"month": 330, "year": 330, "all": 330, "season": 230, "9999": 0}
    assert {period: points(api, period)["Red"] for period in periods} == periods
    assert points(api, "0001") == {}
    api.get("/teams/standings?period=2099-02-30", expect=400)
    api.get("/teams/standings?period=season-999", expect=404)
    change_league(joining="invitation", reading="members")
    for path in ("/teams", "/teams/standings", "/teams/standings.csv"):
        assert api.send("GET", path).status_code == 401


def test_a_void_reaches_a_decided_day_that_a_new_time_zone_has_led_back_into(api, clock):
    [otter], challenge = team_of("Red", 1), todays_daily()
    [result] = rank_scores(challenge, {otter: 0})
    clock.move_to(challenge.closes_at)
    run_workers()
    assert TeamTotal.objects.filter(date=challenge.date).exists()
    change_league(time_zone="America/Los_Angeles")
    assert (local_date(), points(api)) == (challenge.date, {"Red": 100})
    void_result(result)
    run_workers()
    assert points(api) == {"Red": 0}


def test_a_move_applies_from_the_next_day(api, clock):
    client = api.register("otter")
    otter = Player.objects.get(name="otter")
    for name in ("Red", "Green", " RED ", "Blue", "blue"):
        set_team_by_name(otter, name)
    ids = dict(Team.objects.values_list("name", "pk"))
    assert client.get("/teams")["me"] == {"today": ids["Red"], "tomorrow": ids["Blue"]}
    for score in (0, 1):
        rank_scores(todays_daily(), {otter: score})
        end_day(clock)
    assert points(api) == {"Red": 100, "Blue": 90}
    assert client.get("/me/data")["teams"] == [
        {"team": "Red", "first_day": "2099-03-18", "last_day": "2099-03-18"},
        {"team": "Blue", "first_day": "2099-03-19", "last_day": None},
    ]


def test_a_bad_name_or_one_team_too_many_changes_nothing(clock, monkeypatch):
    monkeypatch.setattr(members, "MOST_TEAMS", 1)
    [otter] = team_of("Red", 1)
    for name, cause in {
        " ": "visible",
        "x" * 33: "32",
        "a\0": "U\\+0000",
        "Blue": "1 team",
    }.items():
        with pytest.raises(Problem, match=cause):
            set_team_by_name(otter, name)
    set_team_by_name(otter, "red")
    assert [(each.team.name, each.last_day) for each in TeamMember.objects.all()] == [("Red", None)]


def test_a_leavers_days_stand_and_they_are_no_absentee_afterwards(api, clock):
    stays, leaves, deleted, cheat = team_of("Red", 4)
    rank_scores(first := todays_daily(), {stays: 3, leaves: 2, deleted: 1, cheat: 0})
    end_day(clock)
    change_player(leaves, left_at=timezone.now())
    delete_player(deleted)
    run_workers()
    assert points(api) == {"Red": 95}
    change_player(cheat, is_banned=True)
    end_day(clock)
    rank_scores(todays_daily(), {stays: 0})
    assert (points(api, "day"), points(api)) == ({"Red": 100}, {"Red": 185.5})
    for is_void, total in ((True, 100), (False, 185.5)):
        set_challenge_void(first, is_void)
        run_workers()
        assert points(api) == {"Red": total}
    change_player(leaves, left_at=None)
    assert api.get("/teams/standings")["results"][0]["members"] == 2


@pytest.mark.parametrize("seed", range(3))
def test_totals_follow_the_rule_through_moves_voids_and_days_with_no_worker(api, clock, seed):
    rng, names = random.Random(seed), ["Red", "Green", "Blue"]
    teams = {player: name for n, name in enumerate(names) for player in team_of(name, 1 + 2 * n)}
    days, results, deleted = [], [], {}
    for _ in range(12):
        days.append((daily := todays_daily(), teams.copy()))
        playing = rng.sample(list(teams), rng.randint(1, len(teams)))
        results += rank_scores(daily, {each: rng.randrange(9) for each in playing})
        rng.choice([void_result, void_result, restore_result])(rng.choice(results))
        set_team_by_name(mover := rng.choice(list(teams)), name := rng.choice(names))
        teams[mover] = name
        if rng.random() < 0.2:
            gone = rng.choice(list(teams))
            for result in gone.submissions.exclude(division=""):
                deleted[result.challenge_id, gone.pk] = result.points
            results = [each for each in results if each.player_id != gone.pk]
            del teams[gone]
            delete_player(Player.objects.get(pk=gone.pk))
        if rng.random() < 0.3:
            set_challenge_void(daily := rng.choice(days)[0], not daily.is_void)
            work()
        pass_day(clock)
        if rng.random() < 0.6:
            run_workers()
    run_workers()

    verified = Submission.objects.filter(status=Status.VERIFIED)
    earned = deleted | {(r.challenge_id, r.player_id): points_for(r.score, 0) for r in verified}
    expected = Counter()
    for daily, teams in (each for each in days if not each[0].is_void):
        for name in set(teams.values()):
            all_points = [earned.get((daily.pk, p.pk), 0) for p in teams if teams[p] == name]
            better = sorted(all_points)[len(all_points) // 2 :]
            expected[name] += Fraction(sum(better), len(better))
    shown = points(api)
    for name in names:
        assert shown.get(name, 0) == pytest.approx(float(expected[name]), abs=0.0051)
    call_command("rebuild_boards", check=True)

    TeamTotal.objects.filter(date=days[5][0].date).update(millionths=1)
    with pytest.raises(CommandError, match="Differences: 2"):
        call_command("rebuild_boards", check=True)
    call_command("rebuild_boards")
    call_command("rebuild_boards", check=True)
    assert points(api) == shown


def test_standings_cost_the_same_after_ten_times_the_days(api, clock):
    players, costs = team_of("Red", 2) + team_of("Blue", 3), []
    for days in (2, 18):
        for _ in range(days):
            end_day(clock)
            rank_scores(todays_daily(), dict.fromkeys(players, 1))
        clock.move_to(timezone.now(), tick=False)
        points(api)
        costs.append(cost_of(lambda: points(api)))
    small, large = costs
    assert large.rows <= small.rows + 1  # the league's settings are read once a second
    assert large.steps.total() <= 1.1 * small.steps.total() + 50


def test_a_public_event_has_a_total_for_each_team(api, clock):
    red, [blue] = team_of("Red", 3), team_of("Blue", 1)
    team_of("Absent", 1)
    private = opened_event(clock, host=Player.objects.get(pk=(host := api.guest()).id))
    event = opened_event(clock, audience=Audience.PUBLIC)
    challenge = event.rounds.get()
    for player, score in {red[0]: 45, red[1]: 50, blue: 48}.items():
        result = round_result(event, moves_scoring(challenge, score), player)

    def totals():
        rows = api.get(f"/events/{event.pk}/teams")["results"]
        return [(row["rank"], row["team"]["name"], row["over_par"]) for row in rows]

    expected = [(1, "Red", 47.5), (2, "Blue", 48), (3, "Absent", 52)]
    assert (challenge.deal.par, totals()) == (0, expected)
    assert "1,Red,47.50,3," in api.send("GET", f"/events/{event.pk}/teams.csv").text
    assert host.get(f"/events/{private.pk}/teams")["results"] == []
    pass_day(clock)
    settle()
    delete_player(red[0])
    set_team(red[1], None)
    pass_day(clock)
    assert totals() == expected
    void_result(result)
    assert totals()[1:] == [(2, "Absent", 52), (2, "Blue", 52)]

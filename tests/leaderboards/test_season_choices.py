"""A season that counts only some rulesets, some weekdays, or each player's best days."""

import random
from collections import defaultdict
from datetime import date

import pytest

from accounts.deletion import delete_player
from leaderboards import tasks
from leaderboards.models import Backfill, Season, Standing, Status, Submission
from leaderboards.ranking import ledger, seasons
from leaderboards.ranking.points import points_for
from leaderboards.ranking.rebuild import rebuild_boards
from leaderboards.results.moderation import restore_result, set_challenge_void, void_result
from players.registration import create_guest
from tests.matches.league import daily as todays_daily
from tests.staff.helpers import signed_in
from tests.support.dailies import pass_day, rank_scores
from tests.support.league import work

pytestmark = pytest.mark.django_db
ROW, ACCORDION = "all-in-a-row", "accordion"
WEDNESDAY, FRIDAY, APRIL = date(2099, 3, 18), date(2099, 3, 20), date(2099, 4, 30)


def rows(api, season, ruleset="overall"):
    return api.get(f"/standings?period={season.period}&ruleset={ruleset}")["results"]


def by_the_rule(season, scope):
    days = defaultdict(list)
    for result in Submission.objects.filter(status=Status.VERIFIED, challenge__is_void=False):
        day, ruleset = result.challenge.date, result.challenge.ruleset
        if (
            season.first_day <= day <= season.last_day
            and day.weekday() in (season.weekdays or range(7))
            and ruleset in (season.rulesets or [ruleset])
            and scope in (ruleset, "overall")
        ):
            days[result.player_id, day].append(points_for(result.score, result.deal.par))
    totals, taken = {}, defaultdict(int)
    for (player, day), points in sorted(days.items(), key=lambda d: (-sum(d[1]), -len(d[1]))):
        taken[player, day.isocalendar().week] += 1
        if taken[player, day.isocalendar().week] <= (season.best_days or 7):
            before = totals.get(player, (0, 0))
            totals[player] = before[0] + sum(points), before[1] + len(points)
    return totals


@pytest.mark.parametrize("seed", range(3))
def test_standings_follow_the_rule_through_voids_and_changes(api, clock, monkeypatch, seed):
    monkeypatch.setattr(seasons, "RESULTS_AT_A_TIME", 5)
    monkeypatch.setattr(ledger, "FEW_CHANGES", 2)
    monkeypatch.setattr(ledger, "CHANGES_AT_A_TIME", 3)
    rng, players, dailies, results = random.Random(seed), [create_guest() for _ in range(4)], [], []

    def choices():
        return {
            "rulesets": rng.choice([[], [ROW], [ROW, ACCORDION]]),
            "weekdays": rng.choice([[], [0, 1, 2, 3, 4], [0, 2, 5, 6]]),
            "best_days": rng.choice([None, 1, 2, 3]),
        }

    seasons.create_season("Plain", WEDNESDAY, APRIL)
    seasons.create_season("Best two", FRIDAY, APRIL, best_days=2)
    changing = seasons.create_season("Changing", WEDNESDAY, APRIL, **choices())
    work(Backfill)
    for _ in range(10):
        for ruleset in (ROW, ACCORDION):
            dailies.append(daily := todays_daily(ruleset))
            playing = rng.sample(players, rng.randint(1, 4))
            results += rank_scores(daily, {each: rng.randrange(4) for each in playing})
        rng.choice([void_result, void_result, restore_result])(rng.choice(results))
        if rng.random() < 0.4:
            set_challenge_void(daily := rng.choice(dailies), not daily.is_void)
            work()
        if rng.random() < 0.3:
            seasons.change_season(changing, "Changing", WEDNESDAY, APRIL, **choices())
        tasks.backfill_standings()  # one batch of each, so that both are often half done
        tasks.update_standings()
        pass_day(clock)
    assert rebuild_boards(keep=False) == []
    work(Backfill)
    for _ in results:
        tasks.update_standings()
    for season in Season.objects.all():
        for scope in ("overall", ROW, ACCORDION):
            shown = {r["player"]["id"]: (r["points"], r["games"]) for r in rows(api, season, scope)}
            assert shown == by_the_rule(season, scope)
    assert rebuild_boards(keep=False) == []


def test_a_deleted_account_keeps_its_best_days(api, clock):
    otter, vole, dailies = create_guest(), create_guest(), []
    season = seasons.create_season("Short", WEDNESDAY, FRIDAY, best_days=2)
    work(Backfill)
    for score in range(3):
        dailies.append(daily := todays_daily())
        rank_scores(daily, {otter: score, vole: 3})
        pass_day(clock)
    delete_player(otter)

    def points():
        work(Backfill)
        work()
        assert rebuild_boards(keep=False) == []
        return [(row["player"]["id"], row["points"]) for row in rows(api, season)]

    assert points() == [(None, 190), (vole.pk, 146)]
    set_challenge_void(dailies[0], True)
    assert points() == [(None, 171), (vole.pk, 146)]
    seasons.change_season(season, "Short", WEDNESDAY, FRIDAY, weekdays=[4], best_days=None)
    assert points() == [(None, 81), (vole.pk, 73)]
    Standing.objects.filter(table__period=season.period).update(points=1)
    assert rebuild_boards()
    assert points() == [(None, 81), (vole.pk, 73)]


def test_the_organiser_chooses_what_counts(api, clock):
    administrator = signed_in("the administrator", is_staff=True, is_superuser=True)
    for ruleset in (ROW, ACCORDION):
        rank_scores(todays_daily(ruleset), {administrator.player: 0})
    fields = {"name": "Term", "first_day": WEDNESDAY, "last_day": APRIL, "weekdays": [2, 0]}
    for bad, refusal in [
        ({"best_days": 3}, "Give 2 at most"),
        ({"best_days": 0}, "greater than or equal to 1"),
        ({"weekdays": [7]}, "7 is not one of"),
        ({"rulesets": ["chess"]}, "chess is not one of"),
    ]:
        assert refusal in administrator.send("seasons/", **fields | bad)
    page = administrator.send("seasons/", **fields, rulesets=[ROW], best_days=1)
    assert "All in a Row; Mon, Wed; best 1 a week" in page
    work(Backfill)

    counts, season = {"rulesets": [ROW], "weekdays": [0, 2], "best_days": 1}, Season.objects.get()
    assert api.get("/seasons")["results"][0]["counts"] == counts
    assert api.get("/standings?period=season")["period"]["counts"] == counts
    assert api.get("/standings/rulesets?period=season")["results"] == [ROW]
    assert rows(api, season)[0]["points"] == 100
    administrator.open_form(f"seasons/{season.pk}/", "Save")(**fields)
    work(Backfill)
    assert rows(api, season)[0]["points"] == 200

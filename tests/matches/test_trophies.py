from fractions import Fraction

import pytest

from accounts.changes import change_player
from leaderboards.models import Backfill
from leaderboards.ranking.periods import week_of
from leaderboards.ranking.seasons import create_season
from leaderboards.results.moderation import void_result
from league.settings import change_league, local_date
from matches.days import DAY
from matches.improvement import gain
from players.models import Player
from tests.matches.league import add_players, next_day, play
from tests.support.league import work

pytestmark = pytest.mark.django_db


def won(api, path):
    return [(each["kind"], each["rank"], each["player"]["id"]) for each in api.get(path)["results"]]


def test_a_gain_compares_each_ruleset_with_itself():
    assert gain([(3, 30, 3, 12)]) == 6
    assert gain([(2, 20, 2, 8), (1, 1, 5, 10)]) == Fraction(11, 3)
    assert gain([(5, 100, 0, 0), (0, 0, 5, 0)]) == 0
    assert gain([(2, 40, 9, 0)]) == 0


def test_a_season_gives_three_places_and_the_most_improved_once_it_is_over(api, clock):
    change_league(has_divisions=False)
    ann, bob, cid, dee, eve = add_players(5)
    period = create_season("Spring", local_date(), local_date() + 5 * DAY).period
    work(Backfill)
    for day in range(6):
        late = day >= 3
        results = play({ann: 0, bob: 1, cid: 1, dee: 6 - 4 * late, eve: 30 - 9 * late})
        assert won(api, f"/trophies?period={period}") == []
        next_day(clock)

    places = [("season", 1, ann), ("season", 2, cid), ("season", 2, bob)]
    assert won(api, f"/trophies?period={period}") == [*places, ("improved", 1, eve)]
    assert api.get(f"/trophies?period={period}")["results"][-1]["gain"] == 9
    assert won(api, f"/players/{bob}/trophies") == [("season", 2, bob)]
    assert won(api, f"/players/{dee}/trophies") == []

    void_result(results[eve])  # which leaves too few games in the second half
    change_player(Player.objects.get(pk=ann), is_hidden=True)
    places = [("season", 1, cid), ("season", 1, bob), ("season", 3, dee)]
    assert won(api, f"/trophies?period={period}") == [*places, ("improved", 1, dee)]


def test_a_division_is_a_trophy_once_its_week_has_ended(api, clock):
    ann, bob = add_players(2)
    week = week_of(local_date())
    while week_of(local_date()) == week:
        play({ann: 5, bob: 0})
        assert won(api, f"/trophies?period={week}") == []
        next_day(clock)
    assert won(api, f"/trophies?period={week}") == [("division", 1, bob)]
    [trophy] = api.get(f"/players/{bob}/trophies")["results"]
    assert (trophy["period"], trophy["tier"], trophy["last_day"]) == (week, 1, "2099-03-22")
    assert "weeks and seasons" in api.get("/trophies?period=month", expect=400)["detail"]

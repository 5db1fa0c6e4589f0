"""Divisions, as players and the organiser meet them. The clock starts on a Wednesday."""

from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command

from accounts.changes import change_player
from accounts.deletion import delete_player
from leaderboards.models import Season
from leaderboards.ranking.recounts import request_recount
from leaderboards.ranking.seasons import known_periods
from leaderboards.results.moderation import restore_result, set_challenge_void, void_result
from league.models import FeedEntry
from league.settings import change_league, local_date
from matches.days import deals_on
from matches.models import Match, Seat
from notifications import feed
from notifications.webhooks.messages import body_of, without_players
from players.models import Player
from tests.matches.league import ROW, add_players, check_boards, daily, next_day, play, settle
from tests.support.push import PushService, send_pushes

pytestmark = pytest.mark.django_db


@pytest.fixture
def pair(api, clock):
    """Drawn on Thursday, when they meet."""
    ann, bob = api.register("Ann"), api.register("Bob")
    play({ann.id: 0, bob.id: 1})
    next_day(clock)
    daily()
    return ann, bob


def todays(player):
    return player.get(f"/matches/{player.get('/me/division')['today']}")


def again(player, match):
    return player.get(f"/matches/{match['id']}")


def points(match):
    return [side["points"] for side in match["sides"]]


def points_of(player, match):
    return next(side["points"] for side in match["sides"] if side["player"]["id"] == player.id)


def table(division):
    return [(row["rank"], row["player"]["name"], row["points"]) for row in division["results"]]


def add_season(**choices):
    Season.objects.create(
        name="Term", first_day=date(2099, 3, 1), last_day=date(2099, 6, 1), **choices
    )
    known_periods.clear()


def test_a_newcomer_meets_the_field_on_their_first_day(player, clock):
    deal, others = daily(), add_players(2)
    mine = player.get("/me/division")
    assert (mine["status"], mine["tier"], mine["deals"]) == ("newcomer", None, [deal.slug])
    [match] = mine["matches"]
    assert (match["status"], match["sides"][1]["player"]) == ("open", None)
    assert player.get("/me/division") == mine

    play({player.id: 1, others[0]: 0, others[1]: 2})
    assert points(again(player, match)) == [90, None]
    next_day(clock)
    match = again(player, match)
    assert (points(match), match["winner"], match["sides"][1]["won"]) == ([90, 90.5], None, True)
    assert Match.objects.filter(day=deal.date, status="decided").count() == 3
    assert player.get("/me/division")["tier"] == 1


def test_alone_the_field_has_fifty_points_a_deal(player, clock):
    play({player.id: 0})
    daily("accordion")
    next_day(clock)
    assert points(player.get("/me/matches")["results"][-1]) == [100, 100]


def test_a_week_ends_in_promotion_and_the_next_draw_waits_for_it(api, player, clock):
    players = [*add_players(11), player.id]
    play({each: place for place, each in enumerate(players)})
    for _ in range(4):
        next_day(clock)
        play({each: 11 - place for place, each in enumerate(players)})
    mine = player.get("/me/division")
    assert (mine["week"], mine["tier"], mine["divisions"]) == ("2099-W12", 2, 2)
    assert [row["move"] for row in mine["results"]] == ["up", "up", None, None, None, None]

    clock.shift(timedelta(days=1))
    play({player.id: 0})
    waiting = player.get("/me/division")
    assert (waiting["status"], waiting["today"], waiting["matches"]) == ("waiting", None, [])
    settle()
    assert player.get("/me/division")["tier"] == 1
    assert points_of(player, todays(player)) == 100
    ended = player.get("/me/division?week=2099-W12")
    assert (ended["ended"], table(ended)[0]) == (True, (1, player.player["name"], 12))
    assert set(Seat.objects.filter(has_won=True).values_list("player", flat=True)) == {
        players[5],
        player.id,
    }
    top = {row["player"]["id"] for row in api.get("/divisions/1")["results"]}
    assert len(top & set(players[:6])) == 4
    assert len(top & set(players[6:])) == 2


def test_a_void_decides_the_match_afresh_and_so_does_undoing_it(pair, clock):
    ann, bob = pair
    match, results = todays(ann), play({ann.id: 0, bob.id: 1})
    next_day(clock)
    assert again(ann, match)["winner"] == ann.id
    for change, winner in [(void_result, bob), (restore_result, ann)]:
        change(results[ann.id])
        check_boards()
        settle()
        assert again(ann, match)["winner"] == winner.id
    assert FeedEntry.objects.filter(about__match=match["id"]).count() == 3


def test_a_void_moves_the_title_and_leaves_the_promotion(clock):
    clock.shift(timedelta(days=3))
    players = add_players(10)
    play(dict.fromkeys(players, 5))
    next_day(clock)
    results = play({each: place for place, each in enumerate(players)})
    next_day(clock)
    winner = Seat.objects.get(has_won=True, division__number=2)
    void_result(results[winner.player_id])
    settle()
    assert Seat.objects.get(has_won=True, division__number=2) != winner
    assert Seat.objects.get(next_tier=1, division__number=2) == winner


def test_a_void_day_is_no_match_day_until_it_is_restored(pair, clock):
    ann, bob = pair
    match, deal = todays(ann), daily()
    play({ann.id: 0, bob.id: 1})
    set_challenge_void(deal, True)
    assert ann.get("/me/division")["today"] is None
    next_day(clock)
    assert again(ann, match)["status"] == "void"
    assert table(ann.get("/me/division")) == [(1, "Ann", 0), (1, "Bob", 0)]
    set_challenge_void(deal, False)
    settle()
    assert table(ann.get("/me/division")) == [(1, "Ann", 3), (2, "Bob", 1)]


def test_points_follow_a_change_of_par(pair, clock):
    ann, bob = pair
    match, deal = todays(ann), daily()
    deal.deal.par = 2
    deal.deal.save()
    play({ann.id: 2, bob.id: 3})
    next_day(clock)
    deal.deal.par = 1
    deal.deal.save()
    request_recount(deal)
    settle()
    assert sorted(points(again(ann, match))) == [81, 90]


@pytest.mark.parametrize(
    "how", [{"is_hidden": True}, {"is_banned": True}, {"left_at": "2099-03-19T00:00Z"}, None]
)
@pytest.mark.parametrize("is_decided", [False, True])
def test_a_leaver_forfeits_open_matches_and_decided_ones_stand(pair, clock, how, is_decided):
    ann, bob = pair
    match, results = todays(bob), play({ann.id: 0, bob.id: 1})
    if is_decided:
        next_day(clock)
    leaver = Player.objects.get(pk=ann.id)
    change_player(leaver, **how) if how else delete_player(leaver)
    next_day(clock, 4)
    restore_result(results[bob.id])  # which decides it afresh
    settle()

    match = again(bob, match)
    [theirs] = [side for side in match["sides"] if side["player"]["id"] != bob.id]
    expected = (True, False, 100) if is_decided else (False, True, 0)
    assert (theirs["won"], theirs["forfeit"], theirs["points"]) == expected
    assert ("Ann" in str([match, bob.get("/feed")])) == (how is not None and "left_at" in how)
    assert table(bob.get("/me/division")) == [(1, "Bob", 0)]
    check_boards()


def test_a_bot_has_no_match(api, pair):
    bot = api.register("Robot", bot=True)
    assert bot.get("/me/division")["status"] == "off"
    assert bot.get("/me/matches")["results"] == []


def test_the_deals_are_the_seasons_or_each_games_first_and_are_fixed_at_the_close(clock):
    for ruleset in ("accordion-strict", "accordion", ROW, "golf"):  # Golf is not running
        daily(ruleset)
    today = local_date()
    assert [each.ruleset for each in deals_on(today)] == ["accordion", ROW]
    add_season(rulesets=["accordion-strict", "golf"])
    next_day(clock)
    Season.objects.all().delete()
    known_periods.clear()
    assert [each.ruleset for each in deals_on(today)] == ["accordion-strict", "golf"]


def test_a_school_week_has_divisions_of_six_and_ends_on_friday(player, clock):
    add_season(weekdays=[0, 1, 2, 3, 4])
    everyone = dict.fromkeys([player.id, *add_players(6)], 1)
    for _ in range(3):
        play(everyone)
        next_day(clock)
    daily()
    mine = player.get("/me/division")
    assert (len(mine["results"]), mine["ended"], mine["today"]) == (4, True, None)
    assert {match["day"] for match in mine["matches"]} == {"2099-03-19", "2099-03-20"}


def test_switched_off_there_are_no_matches_until_it_is_on_again(pair, clock):
    ann, bob = pair
    change_league(has_divisions=False)
    mine = ann.get("/me/division")
    assert (mine["status"], mine["results"], mine["matches"]) == ("off", [], [])
    ann.get("/divisions/1", expect=404)
    before = ann.get("/me/matches"), FeedEntry.objects.filter(type="match.decided").count()
    for _ in range(5):
        play({ann.id: 0, bob.id: 1})
        next_day(clock)
    assert (
        ann.get("/me/matches"),
        FeedEntry.objects.filter(type="match.decided").count(),
    ) == before
    check_boards()

    change_league(has_divisions=True)
    settle()
    assert ann.get("/me/division")["tier"] == 1


def test_my_matches_are_those_begun_newest_first(pair, clock):
    ann, _ = pair
    next_day(clock)
    first = ann.get("/me/matches?limit=2")
    last = ann.get(first["next"])
    days = [match["day"] for match in first["results"] + last["results"]]
    assert (days, last["next"]) == (["2099-03-20", "2099-03-19", "2099-03-18"], None)
    assert len(ann.get("/me/data")["matches"]) == 5


@pytest.mark.parametrize("week", ["2099-W54", "2099-03-18", "0000-W01", "last"])
def test_a_bad_week_is_refused(player, week):
    assert "week" in str(player.get(f"/me/division?week={week}", expect=400))


def test_the_feed_a_chat_and_a_spreadsheet(api, pair, clock):
    ann, bob = pair
    change_player(Player.objects.get(pk=bob.id), name="007")
    play({ann.id: 0, bob.id: 1})
    next_day(clock, 4)
    entries = [each for each in feed.read(0, 50, None)[0] if each["type"][:3] in ("mat", "div")]
    assert len(api.get("/feed")["results"]) > len(entries)
    assert [body_of(each, "slack")["text"] for each in entries] == [
        "Division match of 2099-03-18: Ann (100 points) beat the field (90 points).",
        "Division match of 2099-03-18: the field (100 points) beat 007 (90 points).",
        "Division match of 2099-03-19: Ann (100 points) beat 007 (90 points).",
        "Division 1 of the week 2099-W12 has ended.\n1. Ann, 3 points\n2. 007, 1 point",
    ]
    assert [each["url"].split("/", 3)[3] for each in entries] == [
        *["day/2099-03-18"] * 2,
        *["divisions/1?week=2099-W12"] * 2,
    ]
    for entry in map(without_players, entries):
        assert "Ann" not in str([entry, body_of(entry, "slack")])
        assert not entry["data"].get("winner")
    assert api.send("GET", "/divisions/1/table.csv?week=2099-W12").text.splitlines()[1:] == [
        f"1,Ann,3,100,1,,{ann.id}",
        f"2,'007,1,90,1,,{bob.id}",
    ]


def test_i_am_told_of_my_match_and_my_promotion(player, clock, settings):
    settings.PRIVATE_PUSH = True
    clock.shift(timedelta(days=3))
    others = add_players(9)
    play({**dict.fromkeys(others, 0), player.id: 9})
    next_day(clock)
    with PushService() as browser:
        browser.subscribe(player, ["match", "promotion"])
        play({**dict.fromkeys(others, 1), player.id: 0})
        next_day(clock)
        send_pushes()
        assert sorted(browser.texts()) == ["You have been promoted!", "You won your match, 100–90."]


def test_rebuild_boards_finds_and_repairs_a_wrong_match_and_title(pair, clock):
    ann, bob = pair
    match = todays(ann)
    play({ann.id: 0, bob.id: 1})
    next_day(clock, 4)
    for spoil in (
        lambda: Match.objects.filter(pk=match["id"]).update(winning_side=None),
        lambda: Seat.objects.update(has_won=False),
    ):
        spoil()
        with pytest.raises(CommandError):
            check_boards()
        call_command("rebuild_boards")
        check_boards()
    assert again(ann, match)["winner"] == Seat.objects.get(has_won=True).player_id == ann.id

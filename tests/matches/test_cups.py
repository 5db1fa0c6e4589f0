import csv
import io
from types import SimpleNamespace

import pytest

from accounts.changes import change_player
from games.models import Challenge
from leaderboards.models import Season
from leaderboards.ranking.seasons import known_periods
from leaderboards.results.moderation import set_challenge_void, void_result
from league.models import FeedEntry
from league.settings import change_league, local_date
from league.webhooks.models import Format
from matches.cups import MAX_UNFINISHED
from matches.days import DAY
from matches.models import Cup, Match
from notifications import feed
from notifications.webhooks.messages import body_of, without_players
from players.models import Player
from staff.models import Action
from staff.team import set_roles
from tests.matches.league import add_players, check_boards, daily, next_day, play, settle
from tests.staff.helpers import signed_in
from tests.support.push import PushService, send_pushes

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(api, clock):
    """A group of four, in the order of their seeds. Today is a Wednesday."""
    change_league(has_divisions=False)
    members = [api.register(name) for name in ("Ann", "Bob", "Cid", "=Dee")]
    group = members[0].post("/groups", {"name": "Club"})
    for member in members[1:]:
        member.post("/groups/join", {"invite": group["invite"]})
    clock.shift(-DAY)
    play({member.id: score for score, member in enumerate(members)})
    next_day(clock)

    def start(by=members[0], expect=201, **changes):
        body = {"name": "Spring cup", "group": group["id"], "first_day": str(local_date())}
        return by.post("/cups", body | changes, expect=expect)

    ann, bob, cid, dee = members
    return SimpleNamespace(ann=ann, bob=bob, cid=cid, dee=dee, group=group["id"], start=start)


def names(cup):
    return [
        [tuple(side["player"] and side["player"]["name"] for side in m["sides"]) for m in each]
        for each in cup["rounds"]
    ]


def again(club, cup):
    return club.ann.get(f"/cups/{cup['id']}")


def days_off(*weekdays):
    days = {"first_day": local_date(), "last_day": local_date() + 30 * DAY}
    Season.objects.create(name="Term", weekdays=sorted(set(range(7)) - set(weekdays)), **days)
    known_periods.clear()


def test_a_cup_is_seeded_played_and_won(club, clock):
    cup = club.start()
    assert (names(cup), cup["winner"]) == ([[("Ann", "=Dee"), ("Bob", "Cid")]], None)
    assert (cup["seeds"], cup["days"]) == ([[[1, 4], [2, 3]]], ["2099-03-18", "2099-03-19"])

    play({club.dee.id: 5, club.bob.id: 2, club.cid.id: 2})
    [mine] = club.dee.get("/today")["cups"]
    assert (mine["rounds_left"], [side["points"] for side in mine["match"]["sides"]]) == (
        2,
        [0, 59],
    )
    next_day(clock)
    assert names(again(club, cup))[1] == [("Bob", "=Dee")]
    assert club.ann.get("/today")["cups"] == []

    play({club.dee.id: 0})
    next_day(clock)
    cup = again(club, cup)
    assert cup["winner"] == cup["rounds"][1][0]["winner"] == club.dee.id
    assert club.ann.get("/cups?current=true")["results"] == []
    assert club.ann.delete(f"/cups/{cup['id']}", expect=409)["code"] == "cup_ended"
    assert club.dee.get("/me/data")["cups"] == ["Spring cup"]

    text = club.ann.send("GET", f"/cups/{cup['id']}/matches.csv").content.decode("utf-8-sig")
    assert [row[:-1] for row in csv.reader(io.StringIO(text))][-2:] == [
        ["2", "2099-03-19", "1", "2", "Bob", "0", "lost"],
        ["2", "2099-03-19", "1", "4", "'=Dee", "100", "won"],
    ]


def test_seeds_count_28_days_and_leave_out_those_who_cannot_compete(club, clock):
    clock.shift(26 * DAY)
    play({club.dee.id: 30})
    assert names(club.start(size=2)) == [[("Ann", "Bob")]]
    clock.shift(DAY)
    assert names(club.start(size=2)) == [[("=Dee", "Cid")]]
    change_player(Player.objects.get(pk=club.dee.id), is_bot=True)
    assert names(club.start()) == [[("Cid", None), ("Bob", "Ann")]]


def test_bad_input_is_refused_with_its_cause_and_changes_nothing(api, club):
    alone = club.ann.post("/groups", {"name": "Alone"})["id"]
    entries = FeedEntry.objects.count()
    for changes, status, cause in [
        ({"group": alone}, 422, "at least two players"),
        ({"first_day": "2099-03-17"}, 400, "in the past"),
        ({"first_day": "9999-12-31"}, 400, "within a year"),
        ({"first_day": "soon"}, 400, "first_day"),
        ({"size": 1}, 400, "size"),
        ({"size": 257}, 400, "size"),
        ({"name": "x" * 61}, 400, "60 characters"),
        ({"group": None}, 403, "curators"),
        ({"by": club.bob}, 403, "owner"),
        ({"by": api.guest()}, 404, "no such group"),
    ]:
        assert cause in club.start(expect=status, **changes)["detail"]
    assert (Cup.objects.count(), Match.objects.count(), FeedEntry.objects.count()) == (
        0,
        0,
        entries,
    )


def test_one_player_starts_only_so_many(club, lower):
    lower("CUPS", f"{MAX_UNFINISHED + 1}/day")
    cups = [club.start() for _ in range(MAX_UNFINISHED)]
    assert club.start(expect=409)["code"] == "too_many_cups"
    club.bob.delete(f"/cups/{cups[0]['id']}", expect=403)
    for cup in cups:
        club.ann.delete(f"/cups/{cup['id']}")
    assert not Match.objects.exists()
    club.start()
    club.start(expect=429)


def test_a_groups_cup_is_for_its_members(api, club, clock):
    cup = club.start(size=2)
    play({club.bob.id: 0})
    next_day(clock)
    match = cup["rounds"][0][0]["id"]
    for reader, sees in [(club.dee, True), (api.guest(), False), (api, False)]:
        paths = [f"/cups/{cup['id']}", f"/cups/{cup['id']}/matches.csv", f"/matches/{match}"]
        for path in [*paths, f"/trophies?cup={cup['id']}"]:
            assert reader.send("GET", path).status_code == (200 if sees else 404)
        assert len(reader.get("/cups")["results"]) == sees
        assert len(reader.get(f"/players/{club.bob.id}/trophies")["results"]) == sees
        told = [each["type"] for each in reader.get("/feed")["results"]]
        wanted = ["cup.started", "match.decided", "cup.ended"]
        assert [each for each in told if each in wanted] == (wanted if sees else [])


def test_whoever_leaves_the_group_forfeits(club, clock):
    cup = club.start()
    play({club.bob.id: 0})
    club.bob.delete(f"/groups/{club.group}/members/{club.bob.id}")
    assert again(club, cup)["rounds"][0][1]["sides"][0]["forfeit"]
    assert club.bob.get("/today")["cups"] == []
    next_day(clock)
    assert names(again(club, cup))[1] == [("Ann", "Cid")]


def test_a_cup_outlives_its_group_for_those_who_were_drawn(club, clock):
    cup = club.start(size=2)
    club.ann.delete(f"/groups/{club.group}")
    club.ann.delete(f"/cups/{cup['id']}", expect=403)
    play({club.bob.id: 0})
    next_day(clock)
    assert again(club, cup)["winner"] == club.bob.id
    club.cid.get(f"/cups/{cup['id']}", expect=404)


def test_a_void_changes_the_next_round_only_until_it_begins(club, clock):
    days_off(3)
    cup = club.start()
    results = play({club.dee.id: 0, club.cid.id: 0})
    next_day(clock)
    assert names(again(club, cup))[1] == [("Cid", "=Dee")]
    void_result(results[club.dee.id])
    settle()
    assert names(again(club, cup))[1] == [("Ann", "Cid")]

    next_day(clock)
    daily()
    void_result(results[club.cid.id])
    settle()
    cup = again(club, cup)
    assert (names(cup)[1], cup["rounds"][0][1]["winner"]) == ([("Ann", "Cid")], club.bob.id)
    check_boards()


def test_a_void_day_is_played_again_unless_the_next_round_has_begun(club, clock):
    days_off(3)
    cup, wednesday = club.start(), daily()
    next_day(clock)
    set_challenge_void(wednesday, True)
    settle()
    cup = again(club, cup)
    assert (len(cup["rounds"]), cup["days"]) == (1, ["2099-03-20", "2099-03-21"])

    next_day(clock)
    play({club.dee.id: 0})
    next_day(clock)
    play({club.dee.id: 0})
    next_day(clock)
    assert again(club, cup)["winner"] == club.dee.id
    for challenge in Challenge.objects.filter(date__gte="2099-03-20"):
        set_challenge_void(challenge, True)
    settle()
    assert again(club, cup)["winner"] is None
    play({club.bob.id: 0})
    next_day(clock)
    cup = again(club, cup)
    assert (names(cup)[1], cup["winner"]) == ([("Bob", "=Dee")], club.bob.id)
    check_boards()


def test_a_cups_first_day_is_that_of_its_first_round(club, clock):
    days_off(2)
    set_roles("Ann", ["curator"], by=None)
    cup = club.start(group=None, size=2)
    assert cup["first_day"] == "2099-03-19"
    next_day(clock)
    set_challenge_void(daily(), True)
    next_day(clock)
    play({club.bob.id: 0})
    next_day(clock)
    told = [each["data"] for each in club.ann.get("/feed?type=cup.started,cup.ended")["results"]]
    trophies = club.ann.get(f"/trophies?cup={cup['id']}")["results"]
    shown = [again(club, cup), *trophies, *told]
    assert [each["first_day"] for each in shown] == ["2099-03-20"] * 4
    assert "20 Mar 2099" in signed_in("the curator", "curator").read("cups/")


def test_today_shows_no_match_while_its_day_is_void(club):
    club.start()
    counted, other = daily(), daily("all-in-a-row-strict")
    for challenge, is_void, shown in [(other, True, 1), (counted, True, 0), (counted, False, 1)]:
        set_challenge_void(challenge, is_void)
        assert len(club.ann.get("/today")["cups"]) == shown


def test_a_cups_end_is_told_again_if_a_void_changes_its_winner(club, clock):
    club.start(size=2)
    results = play({club.ann.id: 1, club.bob.id: 0})
    next_day(clock)
    for voided in (club.bob, club.ann):  # the second leaves the cup with the top seed
        void_result(results[voided.id])
        settle()
        told = club.ann.get("/feed?type=cup.ended")["results"]
        assert [each["data"]["player"]["id"] for each in told] == [club.ann.id] * 2


def test_today_shows_a_round_that_waits_for_its_day_to_be_decided(club, clock):
    club.start()
    daily()
    clock.shift(DAY)
    today = club.ann.get("/today")
    assert (today["date"], today["cups"][0]["match"]["day"]) == ("2099-03-19", "2099-03-18")


def test_staff_start_and_cancel_the_leagues_cups_and_are_logged(api, clock):
    curator, form = signed_in("the curator", "curator"), {"name": "Open", "size": 256}
    assert "at least two players" in curator.send("cups/", first_day=local_date(), **form)
    add_players(300)
    assert "in the past" in curator.send("cups/", first_day=local_date() - DAY, **form)
    assert "with 256 players" in curator.send("cups/", first_day=local_date(), **form)
    [cup] = api.get("/cups")["results"]
    assert len(api.get(f"/cups/{cup['id']}")["rounds"][0]) == 128
    assert "has had no cup" in curator.open_form(f"cups/{cup['id']}/cancel/", "Delete the cup")()

    colleague = api.register("colleague")
    set_roles("colleague", ["curator"], by=None)
    colleague.post("/cups", {"name": "Small", "first_day": str(local_date()), "size": 2})
    assert list(Action.objects.exclude(by="").order_by("id").values_list("by", "summary")) == [
        ("the curator", "Started the cup “Open” for 256 players"),
        ("the curator", "Cancelled the cup “Open” for 256 players"),
        ("colleague", "Started the cup “Small” for 2 players"),
    ]


def test_a_chat_hears_of_a_public_cup(club, clock):
    set_roles("Ann", ["curator"], by=None)
    club.start(group=None, size=2)
    play({club.bob.id: 0})
    next_day(clock)
    started, ended = feed.describe(
        FeedEntry.objects.filter(type__startswith="cup.").order_by("id"), None
    )
    assert [
        body_of(each, Format.SLACK)["text"] for each in (started, ended, without_players(ended))
    ] == [
        "The cup “Spring cup” is drawn, and begins on 2099-03-18. Players: 2.",
        "Bob has won the cup “Spring cup”.",
        "A member has won the cup “Spring cup”.",
    ]


def test_a_chat_hears_of_the_first_match_day_and_not_of_a_day_off(club):
    days_off(2, 3)
    set_roles("Ann", ["curator"], by=None)
    club.start(group=None)
    [started] = feed.describe(FeedEntry.objects.filter(type="cup.started"), None)
    assert "begins on 2099-03-20" in body_of(started, Format.SLACK)["text"]


def test_a_decided_match_is_pushed_but_a_bye_is_not(club, clock, settings):
    settings.PRIVATE_PUSH = True
    club.start(size=3)
    with PushService() as browser:
        browser.subscribe(club.ann, ["match"])
        for _ in range(2):
            play({club.ann.id: 1, club.bob.id: 0})
            next_day(clock)
            send_pushes()
        assert browser.texts() == ["You lost your match, 90–100."]


def test_whoever_has_left_the_group_is_not_led_to_its_cup(club, clock, settings):
    settings.PRIVATE_PUSH = True
    club.start()
    with PushService() as browser:
        browser.subscribe(club.bob, ["match"])
        club.bob.delete(f"/groups/{club.group}/members/{club.bob.id}")
        daily()
        next_day(clock)
        send_pushes()
        assert browser.texts() == []

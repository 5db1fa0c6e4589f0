"""What the rest of the league does to matches. The clock starts on a Wednesday."""

from collections import defaultdict
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import OperationalError

from cardrules.registry import RULESETS
from leaderboards.feed import record_closed_day
from leaderboards.models import Season, Submission
from leaderboards.ranking import ledger
from leaderboards.ranking.recounts import request_recount
from leaderboards.ranking.seasons import delete_season
from leaderboards.results.moderation import set_challenge_void, void_result
from league import feed
from league.models import FeedType
from league.settings import change_league, local_date
from matches.days import DAY, deals_on
from matches.divisions import drawing
from matches.models import Draw, Match, Seat
from matches.settling import settle_next
from matches.teams.members import set_team_by_name
from players.models import Player
from staff.curation.rulesets import set_running
from tests.matches import test_duels as duels
from tests.matches.league import add_players, check_boards, daily, next_day, play, settle
from tests.matches.test_divisions import add_season
from tests.support.league import make_challenge

pytestmark = pytest.mark.django_db


def test_a_ruleset_that_is_paused_counts_to_the_end_of_that_day(clock):
    ann, bob = add_players(2)
    play({ann: 0, bob: 0})
    next_day(clock)
    today = play({ann: 1, bob: 0})[ann].challenge.date
    set_running([RULESETS["accordion"]], by=None)
    next_day(clock)
    assert Match.objects.get(day=today).winner_id == bob
    daily()
    assert deals_on(local_date()) == []


def test_a_recount_makes_no_matches_for_a_day_without_divisions(clock):
    change_league(has_divisions=False)
    deal = daily()
    play(dict.fromkeys(add_players(2), 1))
    next_day(clock)
    change_league(has_divisions=True)
    request_recount(deal)
    settle()
    assert not Match.objects.filter(day=deal.date).exists()


def test_newcomers_meet_the_field_once_their_void_day_is_restored(clock):
    deal = daily()
    play(dict.fromkeys(add_players(2), 1))
    set_challenge_void(deal, True)
    next_day(clock)
    set_challenge_void(deal, False)
    settle()
    assert Match.objects.filter(day=deal.date, status="decided").count() == 2


def test_the_title_follows_a_day_off_that_becomes_a_match_day(clock):
    add_season(weekdays=[0, 1, 2, 3, 4])
    ann, bob = add_players(2)
    for scores in ({ann: 0, bob: 0}, {ann: 0, bob: 1}, {}):
        play(scores)
        next_day(clock)
    assert Seat.objects.get(has_won=True).player_id == ann
    delete_season(Season.objects.get())
    play({bob: 0})
    next_day(clock)
    assert Seat.objects.get(has_won=True).player_id == bob
    check_boards()


def test_a_league_whose_feed_is_behind_begins_its_matches_with_yesterday(clock):
    players = add_players(2)
    feed.record([(FeedType.DAY_CLOSED, {"date": str(local_date() - DAY)})])
    for _ in range(8):
        play(dict.fromkeys(players, 1))
        clock.shift(DAY)
    while settle_next() or record_closed_day():
        pass
    assert min(Match.objects.values_list("day", flat=True)) == local_date() - DAY
    assert Draw.objects.get().first_day == local_date()


def test_a_newcomer_reads_today_when_nothing_can_be_written(player, clock, monkeypatch):
    def refuse(*_):
        raise OperationalError("database or disk is full")

    daily()
    monkeypatch.setattr(drawing, "insert_rows", refuse)
    assert player.get("/today")["division"]["match"] is None


def test_a_duel_won_by_a_void_stands_when_that_account_is_deleted(api, clock):
    ann, bob = api.register("Ann"), api.register("Bobby")
    duel = duels.answer(bob, duels.daily_link(ann, make_challenge()), 3)
    void_result(Submission.objects.get(player=bob.id))
    duels.settle()
    clock.shift(timedelta(days=31))
    bob.delete("/me")
    duels.settle()
    assert duels.outcome(ann, duel) == ("decided", [50, None], ann.id)


@pytest.mark.parametrize("has_played", [False, True])
def test_a_guest_who_signs_in_keeps_a_cups_place_until_they_play(api, clock, has_played):
    ann, bob, guest = api.register("Ann"), api.register("Bobby"), api.guest()
    group = ann.post("/groups", {"name": "Club"})
    guest.post("/groups/join", {"invite": group["invite"]})
    cup = ann.post("/cups", {"name": "Cup", "group": group["id"], "first_day": str(local_date())})
    if has_played:
        play({guest.id: 9})
    duels.sign_in(guest, "Bobby")
    play({ann.id: 1, bob.id: 0})
    next_day(clock)
    assert bob.get(f"/cups/{cup['id']}")["winner"] == (ann if has_played else bob).id


@pytest.mark.parametrize("own", [None, "Blue"])
def test_a_guests_place_in_a_team_passes_to_an_account_that_has_none(api, clock, own):
    bob, guest = api.register("Bobby"), api.guest()
    set_team_by_name(Player.objects.get(pk=guest.id), "Red")
    if own:
        set_team_by_name(Player.objects.get(pk=bob.id), own)
    duels.sign_in(guest, "Bobby")
    next_day(clock)
    play({bob.id: 0})
    rows = bob.get("/teams/standings?period=day")["results"]
    assert [(row["team"]["name"], row["members"], row["points"]) for row in rows] == [
        (own or "Red", 1, 100)
    ]


def test_matches_reach_the_feed_only_under_the_ledgers_lock(clock, monkeypatch):
    """Without it, a day's batch and the deletion of a cup's player can wait for each other."""
    holders, held, shared, record = [], defaultdict(set), ledger.shared, feed.record

    @contextmanager
    def holding():
        with shared():
            holders.append(None)
            yield
            holders.pop()

    def watch(happenings):
        for kind, _ in (happenings := list(happenings)):
            held[kind].add(bool(holders))
        record(happenings)

    monkeypatch.setattr(ledger, "shared", holding)
    monkeypatch.setattr(feed, "record", watch)
    clock.shift(3 * DAY)
    players = add_players(2)
    for _ in range(2):
        results = play(dict.fromkeys(players, 1))
        next_day(clock)
    void_result(results[players[0]])
    settle()
    assert held[FeedType.MATCH_DECIDED] == held[FeedType.DIVISION_ENDED] == {True}

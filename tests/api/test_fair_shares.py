"""What one guest spends, the others behind the same router still have."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps

from common import throttling
from events import dealing, hosting, tasks
from events.models import CODE_LENGTH, Event
from events.races import matching
from games.challenges import sealed_decks
from games.models import Deal
from league.settings import change_league
from players.models import Player
from tests.support.events import join, make_event
from tests.support.league import make_challenge, make_deal

pytestmark = pytest.mark.django_db
WRONG = {"code": "BBBBBBBB"}
RACE = {"ruleset": "all-in-a-row"}


def played_on(days, player, clock):
    for _ in range(days):
        clock.shift(timedelta(days=1))
        for ruleset in ("all-in-a-row", "accordion"):
            player.submit(make_challenge(ruleset), [])
    return player


def on_roster(player):
    Player.objects.filter(pk=player.id).update(is_on_roster=True)
    return player


def test_wrong_codes_lock_out_only_whoever_sends_them(api, player):
    event = make_event(api.guest())
    replies = [player.send("POST", "/events/join", WRONG).status_code for _ in range(210)]
    assert replies == [404] * 10 + [429] * 200
    join(player, event, expect=429)
    join(api.guest(), event)
    api.post("/events/preview", {"code": event["code"]})


def test_wrong_codes_without_a_token_lock_out_no_account(api, player, lower):
    event = make_event(player)
    lower("WRONG_CODES", "1/minute")
    api.post("/events/preview", WRONG, expect=404)
    api.post("/events/preview", {"code": event["code"]}, expect=429)
    join(player, event)


@pytest.mark.parametrize(
    ("limit", "method", "path", "body"),
    [
        ("WRONG_CODES", "POST", "/events/join", WRONG),
        ("ADDRESS_ROUNDS", "POST", "/races", RACE),
        ("ADDRESS_ROUNDS", "POST", "/races/queue", RACE),
        ("DOWNLOADS", "GET", "/me/data", None),
    ],
)
def test_established_members_have_a_second_allowance(api, clock, lower, limit, method, path, body):
    regular, newcomer = (played_on(days, api.guest(), clock) for days in (3, 2))
    pupils = [on_roster(api.guest()) for _ in range(2)]
    lower(limit, "2/minute")
    callers = [api.guest(), api.guest(), api.guest(), newcomer, regular, *pupils]
    refused = [each.send(method, path, body).status_code == 429 for each in callers]
    assert refused == [False, False, True, True, False, False, True]


@pytest.mark.parametrize(("is_members_only", "status"), [(False, 201), (True, 429)])
def test_a_guests_wrong_passwords_leave_members_theirs(api, lower, is_members_only, status):
    on_roster(api.register("otter"))
    api.register("heron")
    if is_members_only:
        change_league(joining="invitation", reading="members")
    lower("SIGN_INS", "1/minute")
    for name in ("heron", "heron", "nobody", "nobody"):
        last = api.send("POST", "/tokens", {"name": name, "password": "a guess"})
    assert last.status_code == 429
    api.post("/tokens", {"name": "otter", "password": "correct horse battery"}, expect=status)


def test_guessing_one_of_a_thousand_event_codes_takes_ten_years():
    rate = throttling.WRONG_CODES.rate
    a_year = 3 * rate.amount * timedelta(days=365).total_seconds() / rate.get_expiry()
    assert 28**CODE_LENGTH / 1000 / a_year > 10


def test_replaying_a_challenge_counts_as_practice(player, clock, lower):
    challenge = make_challenge()
    lower("PRACTICE_GAMES", "1/day")
    for _ in range(2):  # the ranked game, and one replay
        player.finish(player.start(challenge))
    player.post(f"/challenges/{challenge}/attempts", expect=429)
    clock.shift(timedelta(hours=13))
    other = make_challenge(days_ahead=-2)
    player.submit(other, [], expect=429)


def test_races_count_in_the_hosting_limit(player, monkeypatch):
    monkeypatch.setattr(hosting, "MAX_HOSTED", 2)
    race, _ = player.post("/races", RACE), make_event(player)
    assert player.post("/races", RACE, expect=409)["code"] == "too_many_events"
    player.post(f"/events/{race['id']}/cancel")
    player.post("/races", RACE, expect=201)


def test_quick_races_are_dealt_first_and_then_hosts_take_turns(api, clock, monkeypatch):
    monkeypatch.setattr(dealing, "pick_daily_deal", lambda ruleset, _: make_deal(ruleset.id))
    greedy, modest = api.guest(), api.guest()
    for host in (greedy, greedy, greedy, modest):
        host.post("/races", RACE)
    api.guest().post("/races/queue", RACE)
    clock.shift(matching.WAIT_FOR_PEOPLE)
    matching.match_waiting_players()
    for _ in range(3):
        tasks.deal_rounds()
    dealt = Event.objects.filter(is_ready=True).values_list("host", flat=True)
    assert sorted(dealt, key=lambda host: host or 0) == [None, greedy.id, modest.id]


@pytest.mark.parametrize("how", ["by its host", "by the worker", "before an upgrade"])
def test_an_event_cancelled_before_it_opens_seals_nothing(player, how):
    event, kept = (Event.objects.get(pk=make_event(player)["id"]) for _ in range(2))
    if how == "by its host":
        player.post(f"/events/{event.pk}/cancel")
    elif how == "by the worker":
        event.give_up()
    else:
        Event.objects.filter(pk=event.pk).update(is_cancelled=True, is_final=True)
        opens, closes = "9000-01-01T00:00Z", "9000-01-02T00:00Z"  # as that release stored them
        event.rounds.update(date=opens[:10], opens_at=opens, ends_at=closes, closes_at=closes)
        import_module("events.migrations.0003_discard_cancelled_rounds").discard(apps, None)
    assert list(sealed_decks()) == [Deal.objects.get().deck] == [kept.rounds.get().deal.deck]
    assert player.get(f"/events/{event.pk}")["status"] == "cancelled"

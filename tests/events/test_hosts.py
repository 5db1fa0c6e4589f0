"""Editing an event as its host, and who hosts it once they cannot."""

from datetime import timedelta
from importlib import import_module
from unittest import mock

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.changes import change_player
from events import dealing
from events.hosting import cancel_forgotten_events
from events.models import Audience, Event
from players.models import Player
from tests.support.events import close_event, deal_rounds, join, make_event, open_event
from tests.support.league import make_deal

pytestmark = pytest.mark.django_db

EDITED = {"name": "Club night", "rulesets": ["all-in-a-row"], "minutes": 30}
each_way_out = pytest.mark.parametrize("field", ["is_hidden", "is_banned", "left_at"])


def shut_out(player, field):
    value = timezone.now() if field == "left_at" else True
    change_player(Player.objects.get(pk=player.id), **{field: value})


def edit(host, event, expect=200, **changes):
    return host.call("PUT", f"/events/{event['id']}", EDITED | changes, expect=expect)


@each_way_out
def test_an_event_passes_to_the_earliest_entrant_in_good_standing(api, player, clock, field):
    first, second = api.guest(), api.guest()
    event = make_event(player, player, first, second)
    shut_out(first, field)
    shut_out(player, field)
    assert second.get(f"/events/{event['id']}")["host"]["id"] == second.id
    assert open_event(second, event, clock)["status"] == "open"


@each_way_out
def test_a_past_event_no_longer_names_its_host(api, player, clock, field):
    entrant = api.guest()
    close_event(player, open_event(player, event := make_event(player, entrant), clock), clock)
    shut_out(player, field)
    assert entrant.get(f"/events/{event['id']}")["host"] is None
    assert api.post("/events/preview", {"code": event["code"]})["host"] is None


def test_a_hidden_player_can_host_without_being_named(api, player):
    shut_out(player, "is_hidden")
    event = make_event(player)
    assert event["host"]["id"] == player.id
    assert join(api.guest(), event)["host"] is None


def test_with_no_heir_only_an_event_that_starts_by_itself_goes_ahead(api, player, clock):
    tomorrow = (timezone.now() + timedelta(days=1)).isoformat()
    events = make_event(player), make_event(player, opens_at=tomorrow)
    shut_out(player, "is_banned")
    previews = [api.post("/events/preview", {"code": each["code"]}) for each in events]
    assert [each["status"] for each in previews] == ["cancelled", "waiting"]


def test_a_race_that_its_host_leaves_empty_is_cancelled(api, player):
    race = player.post("/races", {"ruleset": "all-in-a-row"}, expect=201)
    deal_rounds()
    player.post(f"/events/{race['id']}/leave", expect=204)
    assert join(api.guest(), race, expect=409)["code"] == "event_cancelled"
    assert not Event.objects.get().rounds.exists()


def test_the_upgrade_replaces_hosts_who_cannot_host(api, player):
    heir, curator = api.guest(), api.guest()
    events = make_event(player, heir), make_event(player), make_event(curator), make_event(heir)
    Player.objects.filter(pk=player.id).update(is_banned=True)
    Event.objects.filter(host=curator.id).update(audience=Audience.PUBLIC)
    import_module("staff.migrations.0005_whole_days_and_hosts").replace_hosts(apps, None)
    after = [Event.objects.get(pk=each["id"]) for each in events]
    assert [(each.host_id, each.is_cancelled) for each in after] == [
        (heir.id, False),
        (None, True),
        (None, False),
        (heir.id, False),
    ]


def test_a_host_edits_an_event_until_its_countdown(api, player, clock):
    entrant = api.guest()
    event = make_event(player, entrant, player_minutes=10)
    player.post(f"/events/{event['id']}/extend", {"minutes": 5})
    edited = edit(player, event, name="Late night", minutes=45)
    assert (edited["name"], edited["minutes"], edited["player_minutes"]) == ("Late night", 45, None)
    assert (edited["rounds"], edited["entrants"]) == (event["rounds"], 1)
    assert edit(entrant, event, 403)["code"] == "not_host"
    assert "minutes" in edit(player, event, 400, minutes=0)["fields"]

    assert edit(player, event, rulesets=["all-in-a-row"] * 2)["status"] == "preparing"
    deal_rounds()
    assert len(player.post(f"/events/{event['id']}/start")["rounds"]) == 2
    assert edit(player, event, 409)["code"] == "not_editable"
    race = player.post("/races", {"ruleset": "all-in-a-row"}, expect=201)
    assert edit(player, race, 409)["code"] == "not_editable"


def test_a_round_that_was_being_dealt_during_an_edit_is_dropped(player):
    event = player.post("/events", EDITED, expect=201)

    def slow_deal(ruleset, difficulty):
        edit(player, event, rulesets=["accordion-strict"])
        return make_deal(ruleset.id)

    with mock.patch.object(dealing, "pick_daily_deal", slow_deal):
        dealing.deal_in_turn()
    deal_rounds()
    assert [each.ruleset for each in Event.objects.get().rounds] == ["accordion-strict"]


def test_an_old_event_whose_start_is_cleared_is_not_taken_for_forgotten(player, clock):
    event = make_event(player, opens_at=(timezone.now() + timedelta(days=60)).isoformat())
    clock.shift(timedelta(days=40))
    assert edit(player, event)["opens_at"] is None
    assert cancel_forgotten_events(10) == 0

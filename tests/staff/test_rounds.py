"""Rounds are challenges, which moderation treats as dailies and curation leaves alone."""

import re
from datetime import timedelta
from io import StringIO
from itertools import product

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from cardrules.registry import RULESETS
from events.entrants import join_event
from events.hosting import cancel_event
from events.models import Audience, Event
from events.races.house import house_players
from games.models import Challenge, Deal
from leaderboards.boards.events import event_board
from leaderboards.models import Recount, Status
from leaderboards.results.moderation import set_status
from play.finishing import finish_attempt
from play.starting import enter_challenge
from players.models import Player
from staff.curation import days
from staff.curation.plans import LOOK_AGAIN_AFTER
from staff.models import Action, Flag, Plan
from staff.moderation.action_types import ACTION_TYPES
from staff.urls import PAGES
from tests.staff.helpers import (
    ROW,
    cards_in,
    curate,
    day,
    dealt_event,
    on_day,
    opened_event,
    pool_deal,
    round_result,
    screen,
    text_of,
)
from tests.support.league import make_challenge, moves_scoring, work

pytestmark = pytest.mark.django_db

LABEL = f"{RULESETS[ROW].name}, round 1 of “Club night”"


def run(*arguments):
    call_command(*map(str, arguments), stdout=(said := StringIO()), stderr=said)
    return said.getvalue()


def tomorrows_event(**settings):
    return dealt_event(opens_at=timezone.now() + timedelta(days=1), **settings)


def result_scoring(event, score, player=None):
    return round_result(event, moves_scoring(event.rounds.get(), score), player)


def leaders(event):
    rows = event_board(Event.objects.get(pk=event.pk)).rows(None, False, 10)
    return [row.player_id for row in rows if row.shown["moved"]]


def every_address(event):
    """Each page, with each of the event's numbers and dates wherever its address takes one."""
    challenge = event.rounds.get()
    values = {
        "int": {challenge.pk, challenge.deal_id, event.tally.pk},
        "uuid": {event.pk},
        "day": {day(1)},
        "ruleset": {challenge.ruleset},
        "action_type": ACTION_TYPES,
    }
    for page in PAGES:
        for arguments in product(*(values[kind] for kind in re.findall(r"<(\w+):", page.route))):
            yield reverse(f"admin:{page.name}", args=arguments)


@pytest.mark.parametrize("state", ["not started", "set for tomorrow"])
def test_no_page_or_command_shows_a_round_before_its_start(administrator, state):
    make = dealt_event if state == "not started" else tomorrows_event
    event = make(audience=Audience.PUBLIC, host=administrator.player)
    challenge = event.rounds.get()
    deal = challenge.deal
    deal.seen_by.add(administrator.player)  # which is enough to be shown a daily
    before = list(event.rounds.values())

    shown = {
        "schedule": run("schedule", "show"),
        "pool": run("pool", "show"),
        "log": run("moderate", "log"),
    }
    for address, send in product(every_address(event), (administrator.get, administrator.post)):
        shown[address, send] = send(address, follow=True).content.decode()
    for source, page in shown.items():
        assert cards_in(page) <= {"AS", "7D"}, source  # the forms' examples
        assert not re.search(rf"/deals/{deal.pk}/|deal {deal.pk}\t|{challenge.slug}", page), source
    assert list(event.rounds.values()) == before


def test_a_rounds_deck_cannot_be_entered_planned_or_scheduled(curator):
    challenge = tomorrows_event().rounds.get()
    deal, deck = challenge.deal, " ".join(challenge.deal.deck)
    refusal = "This deck is already used. A deck is never used twice."
    assert refusal in curator.send("enter/", ruleset=ROW, text=deck, confirmed="")
    assert refusal in curator.send("plans/", text=f"date,ruleset,deck\n{day(1)},{ROW},{deck}")
    assert "not in the pool" in curator.send("pool/", verdict="discard", deals=deal.pk)
    assert "no deal" in curator.send(f"calendar/{day(2)}/{ROW}/", change="pick", deal=deal.pk)
    curator.send(f"deals/{deal.pk}/schedule/", 404, day=day(2))
    assert (Challenge.objects.get(), Deal.objects.get()) == (challenge, deal)


def test_changing_a_day_leaves_a_round_of_that_day_alone(curator, clock):
    event, path = tomorrows_event(), f"calendar/{day(1)}/{ROW}/"
    before = list(event.rounds.values())
    assert not days.changeable()
    for change in ("clear", "reroll"):
        assert "There is no deal for" in curator.send(path, change=change)
    curator.send(path, change="title", title="Equinox")
    curator.send(path, change="pick", deal=pool_deal().pk)
    assert on_day(1).title == "Equinox"
    curator.send(path, change="swap", day=day(2))

    curator.send("plans/", text=f"date,ruleset,deck\n{day(1)},{ROW},999")
    plan = f"plans/{Plan.objects.get().pk}/"
    assert "Not solved yet Nothing" in curator.read(plan)
    curator.send(plan)
    clock.shift(LOOK_AGAIN_AFTER)
    curate()
    assert on_day(1).deal.number == 999
    curator.send("rulesets/", running="accordion")
    assert list(event.rounds.values()) == before


def test_a_round_is_no_part_of_today(moderator, clock):
    daily, event = make_challenge(), opened_event(clock, audience=Audience.PUBLIC)
    result_scoring(event, 50)
    assert "Players today 0 " in moderator.read("")
    assert "0 on this board" in moderator.read(f"boards/{day(0)}/{ROW}/")
    moderator.send(f"moderate/void-challenge/day/{day(0)}/", reason="A test")
    assert list(Challenge.objects.filter(is_void=True)) == [daily]


def test_looking_at_an_open_round_costs_the_rank_even_of_its_host(curator, clock):
    host = curator.player
    event = opened_event(clock, rulesets=(ROW, ROW), audience=Audience.PUBLIC, host=host)
    seen, unseen = event.rounds
    join_event(host, event)
    attempt, _ = enter_challenge(host, seen)
    assert not cards_in(curator.read(f"deals/{unseen.deal_id}/"))
    assert len(cards_in(curator.send(f"deals/{seen.deal_id}/"))) == 52
    assert not finish_attempt(host, attempt.pk, 0).ranked
    assert round_result(event, [], host, number=2).ranked


def test_a_replay_of_an_open_round_is_on_request_unless_cards_are_secret(moderator, clock):
    event = opened_event(clock, rulesets=(ROW, "accordion-dealt"))
    moves = moves_scoring(event.rounds[0], 49)
    open_, secret = round_result(event, moves), round_result(event, ["deal"], number=2)
    for path in (f"results/{open_.pk}/", f"results/{secret.pk}/", f"events/{event.tally.pk}/"):
        assert not cards_in(moderator.read(path))
    moderator.send(f"results/{secret.pk}/", 403)
    assert " ".join(moves) in moderator.send(f"results/{open_.pk}/")
    assert not round_result(event, moves, moderator.player).ranked


def test_a_curator_learns_nothing_of_a_private_event(curator, clock):
    event = opened_event(clock)
    Recount.objects.create(challenge=event.rounds.get(), due_at=None)
    for address in every_address(event):
        assert "Club night" not in curator.get(address, {"q": event.code}).content.decode()
    curator.send(f"deals/{event.rounds.get().deal_id}/", 404)
    assert "round 1 of an event" in curator.read("")


def test_a_rounds_result_is_labelled_voided_and_restored(moderator, clock):
    event = opened_event(clock)
    best, second, held = (result_scoring(event, score) for score in (48, 49, 50))
    set_status(held, Status.HELD)
    board = f"rounds/{best.challenge_id}/"
    pages = ("queue/", "results/", f"results/{best.pk}/", f"players/{best.player_id}/")
    for path in (*pages, f"deals/{best.deal_id}/"):
        response = moderator.get(f"/admin/{path}")
        assert LABEL in text_of(response), path
        assert f'href="/admin/{board}"' in response.content.decode(), path
    assert f"1 {best.player.name} 48" in moderator.read(board)

    moderator.act("void-result", best)
    assert leaders(event) == [second.player_id]
    assert f"1 {second.player.name} 49" in moderator.read(board)
    moderator.act("restore-result", best)
    moderator.act("accept-result", held)
    assert leaders(event) == [best.player_id, second.player_id, held.player_id]


def test_a_round_is_reverified_voided_and_restored(moderator, clock):
    event = opened_event(clock)
    result, challenge = result_scoring(event, 50), event.rounds.get()
    page = moderator.act("reverify-challenge", challenge)
    assert f"Re-verified: round 1 of event {event.tally.pk}." in page
    assert "whole day" not in page
    assert "Nobody is on this board" in moderator.act("void-challenge", challenge)
    work()
    assert leaders(event) == []
    run("moderate", "restore-challenge", challenge.slug, "--reason", "A test")
    work()
    assert leaders(event) == [result.player_id]

    cancel_event(event)
    assert "does not apply" in moderator.act("restore-challenge", challenge)


def test_no_undo_restores_a_round_of_a_cancelled_event(moderator, clock):
    event = opened_event(clock)
    moderator.act("void-challenge", event.rounds.get())
    voiding = Action.objects.get(category="challenge")
    cancel_event(event)
    page = moderator.send(f"log/{voiding.pk}/undo/", reason="A mistake")
    assert event.rounds.get().is_void
    assert "This event was cancelled." in page


def test_rounds_are_screened_but_house_players_are_not(moderator, clock):
    event = opened_event(clock, allows_bots=True)
    house = house_players()[0]
    Player.objects.filter(pk=house.pk).update(is_bot=False)  # so that only `is_house` spares it
    result_scoring(event, 20, house)
    person = result_scoring(event, 20)
    screen(clock)
    assert list(Flag.objects.values_list("submission", "kind")) == [(person.pk, Flag.Kind.FAST)]
    assert f"{LABEL} 20 Impossibly fast" in moderator.read("queue/")


def test_house_players_are_not_listed_counted_or_moderated(administrator, clock):
    house, _, _ = house_players()
    race = dealt_event("Race", kind="race", allows_bots=True)
    for player in (house, administrator.player):
        join_event(player, race)
    assert "Entrants 1 " in administrator.read(f"events/{race.tally.pk}/")
    assert f"{house.name} house player" in administrator.read(f"events/{race.tally.pk}/")
    for query in ("", "?q=house", f"?q={house.pk}", "?removed"):
        assert house.name not in administrator.read(f"players/{query}")
    administrator.read(f"players/{house.pk}/", 404)
    for name in (name for name, each in ACTION_TYPES.items() if each.category == "player"):
        administrator.send(f"moderate/{name}/{house.pk}/", 404, reason="A test", name="Al")
    assert "is a house player" in administrator.send("team/", name=house.name, roles="curator")
    with pytest.raises(CommandError, match="is a house player"):
        run("moderate", "restore-player", house.name, "--reason", "A test")
    assert not Action.objects.exists()

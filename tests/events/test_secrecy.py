"""What each caller learns of a private event, from every route of the OpenAPI document."""

import json
import logging
import re
from types import SimpleNamespace
from uuid import UUID

import pytest
from django.db import transaction
from django.utils import timezone

from games.models import Hint
from leaderboards.models import Review, Submission
from leaderboards.results.reviews import request_reviews
from tests.api.test_secrecy import tokens_that_spell_no_card  # noqa: F401
from tests.support.api import DOCUMENT, PREFIX
from tests.support.events import (
    close_event,
    deal_rounds,
    join,
    open_event,
    play_round,
    round_of,
    settle,
)
from tests.support.league import work

pytestmark = pytest.mark.django_db

CARD = re.compile(r"\b[A2-9TJQK][CDHS]\b")
RULESET = "all-in-a-row"
NEW_EVENT = {"name": "Club night", "rulesets": [RULESET], "minutes": 30}
PRACTICE = "POST /attempts"  # shows cards, of a deal of its own
ENTER = "POST /challenges/{id}/attempts"

OPERATIONS = {
    f"{method.upper()} {path.removeprefix(PREFIX)}": operation
    for path, operations in json.loads(DOCUMENT.read_text())["paths"].items()
    for method, operation in operations.items()
}
# By the part of the path that comes before an id. A route with another kind of id is an error.
MADE_UP = {
    "events": UUID(int=1),
    "challenges": "round-" + "0" * 24,
    "attempts": UUID(int=1),
    "submissions": 10**9,
    "hints": 10**9,
    "shares": "1-0",
    "groups": UUID(int=1),
    "players": 10**9,
    "entrants": 10**9,
    "members": 10**9,
    "tokens": 10**9,
    "identities": 10**9,
    "matches": 10**9,
    "divisions": 1,
    "cups": UUID(int=1),
    "daily": 1,
    "code": "AAAAAAAA",
    "version": 0,
}
OF_THE_EVENT = ("events", "challenges", "attempts", "submissions", "hints")


def bodies(ids):
    version, code = {"version": ids["version"]}, {"code": ids["code"]}
    return {
        "POST /attempts": {"ruleset": RULESET, "number": 617},
        "POST /attempts/{id}/finish": version,
        "POST /attempts/{id}/hints": version,
        "POST /attempts/{id}/moves": version | {"move": "AS"},
        "POST /attempts/{id}/steps": version | {"steps": ["AS"]},
        "POST /attempts/{id}/undo": version,
        "POST /challenges/{id}/submissions": {"moves": []},
        "POST /cups": {"name": "Cup", "group": str(ids["groups"]), "first_day": "2099-04-01"},
        "POST /duels": {"submission": ids["submissions"]},
        "POST /duels/join": code,
        "POST /duels/preview": code,
        "POST /events": NEW_EVENT | {"name": "Another"},
        "PUT /events/{id}": {"name": "New", "rulesets": ["all-in-a-row"], "minutes": 5},
        "PATCH /events/{id}": {"locked": True},
        "POST /events/{id}/extend": {"minutes": 1},
        "POST /events/join": code,
        "POST /events/preview": code,
        "POST /groups": {"name": "Another"},
        "PUT /groups/{id}": {"name": "Another"},
        "POST /groups/join": {"invite": "unknown"},
        "POST /groups/preview": {"invite": "unknown"},
        "PATCH /me": {},
        "POST /me/codes": {},
        "POST /me/identities": {},
        "PUT /me/push": {},
        "POST /me/tokens": {"label": "spare"},
        "POST /players": {},
        "POST /puzzles/next": {"ruleset": RULESET},
        "POST /races": {"ruleset": RULESET},
        "POST /races/queue": {"ruleset": RULESET},
        "POST /tokens": {"name": "nobody", "password": "not a password"},
        "POST /tokens/openid": {},
    }


def ask(caller, ids, routes=OPERATIONS):
    """The reply of each route. Whatever a request changes is put back."""
    replies = {}
    for route in routes:
        method, path = route.split()
        path = re.sub(r"(\w+)/{\w+}", lambda found: f"{found[1]}/{ids[found[1]]}", path)
        body = bodies(ids)[route] if "requestBody" in OPERATIONS[route] else None
        with transaction.atomic():
            replies[route] = caller.send(method, path, body)
            transaction.set_rollback(True)
    return replies


def showing_cards(replies):
    """A refusal may repeat the card that it was sent."""
    return {
        route
        for route, reply in replies.items()
        if set(CARD.findall(reply.text)) - ({"AS"} if reply.is_error else set())
    }


def as_seen(replies):
    return {
        route: (reply.status_code, reply.text, reply.headers["Cache-Control"])
        for route, reply in replies.items()
    }


def told_of_removal(replies, caller):
    """The one reply that says so. Gives, in its place, what anyone else would get."""
    route = "GET /events/{id}"
    assert (replies[route].status_code, replies[route].json()["code"]) == (403, "removed")
    return ask(caller, MADE_UP, [route])


def names_the_event(route):
    return route.split("/")[1] in OF_THE_EVENT and "{" in route


def log_of(caplog):
    logged = "\n".join(str(vars(record)) for record in caplog.records)
    assert "/events/" in logged
    return logged


@pytest.fixture(params=["link", "group"])
def club(request, api, clock, settings):
    """A host who does not play, two entrants, and one more who will be removed."""
    settings.THROTTLE = False  # every route is asked many times over
    host, rival, entrant, removed = (api.guest() for _ in range(4))
    group = host.post("/groups", {"name": "Club"})
    for member in (rival, entrant, removed):
        member.post("/groups/join", {"invite": group["invite"]})
    ids = MADE_UP | dict.fromkeys(["players", "entrants", "members"], rival.id)
    return SimpleNamespace(
        host=host,
        rival=rival,
        entrant=entrant,
        removed=removed,
        clock=clock,
        group=group["id"] if request.param == "group" else None,
        ids=ids | {"groups": group["id"]},
    )


def stages(club):
    """Hold the event, pausing at each stage. `club.ids` name it and the rival's game in it."""
    club.event = event = club.host.post("/events", NEW_EVENT | {"group": club.group})
    club.ids |= {"events": event["id"], "code": event["code"]}
    for player in (club.rival, club.entrant, club.removed):
        join(player, event)
    remove(club, club.removed)
    yield "preparing"

    deal_rounds()
    club.ids["challenges"] = round_of(event).slug
    yield "waiting"

    club.clock.move_to(timezone.now(), tick=False)
    club.host.post(f"/events/{event['id']}/start")
    yield "counting down"

    open_event(club.host, event, club.clock)
    attempt = play_round(club.rival, event, 45, seconds=1, clock=club.clock, finish=False)
    club.ids |= {"attempts": attempt["id"], "version": attempt["version"]}
    yield "playing"

    club.ids["submissions"] = club.rival.finish(attempt)["id"]
    settle()
    request_reviews(Submission.objects.all())  # so that there is one to keep secret
    work(Review)
    yield "played"

    close_event(club.host, event, club.clock)
    hint = club.rival.post(f"/attempts/{attempt['id']}/hints", {"version": attempt["version"]})
    club.ids["hints"] = hint["id"]
    work(Hint)
    yield "closed"


def advance(club, to):
    assert to in stages(club)


def remove(club, player):
    """A group's members may watch its events, so they have to leave the group too."""
    club.host.delete(f"/events/{club.event['id']}/entrants/{player.id}")
    if club.group:
        club.host.delete(f"/groups/{club.group}/members/{player.id}")


def test_every_body_is_for_a_route_that_takes_one():
    taking_one = {route for route, operation in OPERATIONS.items() if "requestBody" in operation}
    assert set(bodies(MADE_UP)) == taking_one


def test_until_the_end_cards_come_only_through_ones_own_game(club, caplog):
    caplog.set_level(logging.INFO)
    for stage in stages(club):
        if stage == "closed":
            break
        is_open = stage in ("playing", "played")
        for caller, own_game in ((club.host, set()), (club.entrant, {ENTER} if is_open else set())):
            replies = ask(caller, club.ids)
            assert showing_cards(replies) == {PRACTICE, *own_game}, stage
            if stage != "preparing":
                challenge = round_of(club.event)
                secrets = [challenge.salt, *([] if is_open else [challenge.slug])]
                said = " ".join(reply.text for reply in replies.values())
                assert not [secret for secret in secrets if secret in said], stage

    logged = log_of(caplog)
    assert not CARD.findall(logged)
    assert round_of(club.event).salt not in logged
    assert club.event["code"] not in logged


def test_before_the_start_a_round_does_not_exist_even_for_the_host(club):
    advance(club, to="counting down")
    join(club.host, club.event)
    routes = [route for route in OPERATIONS if " /challenges/{id}" in route]
    assert as_seen(ask(club.host, club.ids, routes)) == as_seen(ask(club.host, MADE_UP, routes))


def test_until_the_end_a_player_gets_no_help_with_their_own_game(club):
    advance(club, to="played")
    replies = ask(club.rival, club.ids)
    assert showing_cards(replies) == {
        PRACTICE,
        ENTER,
        "GET /attempts/{id}",
        "POST /attempts/{id}/finish",
        "GET /submissions/{id}",
        "GET /submissions/{id}/replay",
        "GET /me/data",
    }
    for route in (
        "POST /attempts/{id}/hints",
        "GET /challenges/{id}/solution",
        "GET /challenges/{id}/export",
        "GET /events/{id}/export",
        "GET /submissions/{id}/comparison",
        "GET /submissions/{id}/rivals",
    ):
        assert replies[route].json()["code"] == "challenge_open", route
    review = replies["GET /submissions/{id}/review"].json()
    assert (review["available"], review["moves"], review["turning_point"]) == (False, [], None)
    played = replies["GET /submissions/{id}"].json()["moves"]
    assert set(CARD.findall(replies["GET /me/data"].text)) == set(played)


def test_until_the_end_the_same_deck_gets_no_help_as_practice(club):
    advance(club, to="playing")
    deal = round_of(club.event).deal
    number = next(n for n in range(1, 100) if deal.rules.numbered_deck(n) == deal.deck)
    attempt = club.entrant.post("/attempts", {"ruleset": RULESET, "number": number})
    club.entrant.post(f"/attempts/{attempt['id']}/hints", {"version": 0}, expect=409)
    result = club.entrant.finish(attempt)
    assert not club.entrant.get(f"/submissions/{result['id']}/review")["available"]


def test_after_the_end_those_who_were_there_see_everything(club):
    advance(club, to="closed")
    replies = ask(club.entrant, club.ids)
    assert showing_cards(replies) == {
        PRACTICE,
        ENTER,
        "GET /challenges/{id}",
        "GET /challenges/{id}/solution",
        "GET /challenges/{id}/export",
        "GET /events/{id}/export",
        "GET /submissions/{id}",
        "GET /submissions/{id}/replay",
        "GET /submissions/{id}/review",
        "GET /submissions/{id}/comparison",
    }
    assert club.event["id"] in replies["GET /players/{id}/events"].text


def test_to_an_outsider_the_event_does_not_exist(api, club):
    outsiders = {"anonymous": api, "other": api.guest(), "removed": club.removed}
    # The code is the invitation, unless the event is for a group.
    by_code = ["POST /events/join", "POST /events/preview"]
    named = [*filter(names_the_event, OPERATIONS), *(by_code if club.group else [])]
    others = [route for route in OPERATIONS if route not in (*named, *by_code)]
    # A player's own data and groups change when they enter or are removed.
    shared = [route for route in others if re.match("GET /(?!me|groups)", route)]
    without_it = {
        name: as_seen(ask(caller, MADE_UP, named) | ask(caller, club.ids, shared))
        for name, caller in outsiders.items()
    }

    for stage in stages(club):
        secrets = [club.event[field] for field in ("id", "name", "code")] + ["round-"]
        for name, caller in outsiders.items():
            replies = ask(caller, club.ids, named + others)
            if name == "removed":
                replies |= told_of_removal(replies, caller)
            seen = as_seen({route: replies[route] for route in named + shared})
            assert seen == without_it[name], (stage, name)
            if name == "removed":
                del replies["GET /me/data"]
            said = " ".join(reply.text for reply in replies.values())
            assert not [secret for secret in secrets if secret in said], (stage, name)


def test_an_entrant_removed_in_mid_game_sees_no_more_of_the_others(club):
    named = list(filter(names_the_event, OPERATIONS))
    for stage in stages(club):
        if stage == "playing":
            play_round(club.entrant, club.event, 50, finish=False)
            remove(club, club.entrant)
        if stage in ("playing", "closed"):
            real, made_up = (ask(club.entrant, ids, named) for ids in (club.ids, MADE_UP))
            assert as_seen(real | told_of_removal(real, club.entrant)) == as_seen(made_up), stage


def test_no_proxy_may_keep_what_an_entrant_is_told(club):
    for stage in stages(club):
        if stage in ("waiting", "played", "closed"):
            for route, reply in ask(club.rival, club.ids).items():
                directives = set(reply.headers["Cache-Control"].split(", "))
                assert directives & {"private", "no-store"}, route
                assert "public" not in directives, route

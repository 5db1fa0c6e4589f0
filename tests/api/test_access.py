"""Every route, for each kind of caller."""

import re
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.urls import get_resolver

from accounts.changes import change_player
from players.models import Player
from tests.matches.league import settle
from tests.support.events import close_event, deal_rounds, make_event, open_event
from tests.support.league import make_challenge, work

pytestmark = pytest.mark.django_db

CALLERS = ("anonymous", "guest", "other", "owner", "banned")  # banned: the owner, once banned
ACCOUNT = {"name": "newcomer", "password": "correct horse battery"}
VERSION = {"version": 1}
RULESET = {"ruleset": "all-in-a-row"}
NEW_CUP = {"name": "New", "group": "{group}", "first_day": "2099-04-01"}
NEW_EVENT = {"name": "New", "rulesets": ["all-in-a-row"], "minutes": 5}


def anyone(status=200):
    return (status,) * 5


def players(status=200):
    return (401, status, status, status, 403)


def owner_only(status=200):
    return (401, 404, 404, status, 403)


def own_account(status=200):
    return (401, status, status, status, status)


def host_only(status=200):
    """Of an event that the guest has entered."""
    return (401, 403, 404, status, 403)


def entrants_only(status=200):
    return (401, status, 404, status, 403)


ENTRANTS_READ = (404, 200, 404, 200, 404)  # a ban passes the event on, and its host never entered
PRIVATE_READ = (404, 404, 404, 200, 200)

ROUTES = [
    ("GET", "/schema", None, anyone()),
    ("GET", "/docs", None, anyone()),
    ("GET", "/rulesets", None, anyone()),
    ("GET", "/calendar", None, anyone()),
    ("GET", "/today", None, (200, 200, 200, 200, 403)),
    ("GET", "/challenges", None, anyone()),
    ("GET", "/challenges/{today}", None, anyone()),
    ("GET", "/challenges/{today}/leaderboard", None, anyone()),
    ("GET", "/challenges/{today}/leaderboard?group={group}", None, PRIVATE_READ),
    ("GET", "/challenges/{today}/leaderboard.csv", None, anyone()),
    ("GET", "/challenges/{today}/leaderboard.csv?group={group}", None, PRIVATE_READ),
    ("GET", "/challenges/{today}/solution", None, anyone(409)),
    ("GET", "/challenges/{closed}/solution", None, anyone()),
    ("GET", "/challenges/{today}/export", None, anyone(409)),
    ("GET", "/challenges/{closed}/export", None, anyone()),
    ("POST", "/challenges/{today}/attempts", None, players(201)),
    ("POST", "/challenges/{today}/submissions", {"moves": []}, players(202)),
    ("GET", "/standings", None, anyone()),
    ("GET", "/standings?group={group}", None, PRIVATE_READ),
    ("GET", "/standings/rulesets", None, anyone()),
    ("GET", "/standings.csv", None, anyone()),
    ("GET", "/standings.csv?group={group}", None, PRIVATE_READ),
    *(("GET", f"/teams{tail}", None, anyone()) for tail in ("", "/standings", "/standings.csv")),
    ("POST", "/players", {}, anyone(201)),
    ("GET", "/players/{owner}", None, anyone()),
    ("GET", "/players/{owner}/results", None, anyone()),
    ("GET", "/players/{hidden}", None, anyone(404)),
    ("GET", "/players/{hidden}/results", None, anyone(404)),
    ("POST", "/tokens", ACCOUNT | {"name": "owner"}, (201, 201, 201, 201, 403)),
    *(
        ("GET", path, None, anyone())
        for path in ("/league", "/feed", "/seasons", "/players?name=o")
    ),
    *(("GET", f"/results.{kind}", None, anyone()) for kind in ("csv", "jsonl")),
    ("GET", "/league/logo", None, anyone(404)),
    ("PUT", "/tokens/remembered", None, own_account(204)),
    ("DELETE", "/tokens/remembered", None, anyone(204)),
    ("POST", "/tokens/remembered", None, anyone(204)),
    ("POST", "/tokens/openid", {}, anyone(404)),
    ("GET", "/me/identities", None, own_account()),
    ("POST", "/me/identities", {}, players(403)),  # none has signed in since joining
    ("DELETE", "/me/identities/{token}", None, players(404)),
    ("POST", "/me/codes", {}, players(201)),
    ("GET", "/me", None, own_account()),
    ("PATCH", "/me", {}, players()),
    ("DELETE", "/me", None, own_account(204)),
    ("GET", "/me/data", None, own_account()),
    ("GET", "/me/push", None, players()),
    ("PUT", "/me/push", {}, players(400)),
    ("DELETE", "/me/push", None, players(204)),
    ("GET", "/me/tokens", None, players()),
    ("POST", "/me/tokens", {"label": "bot"}, players(201)),
    ("DELETE", "/me/tokens/current", None, own_account(204)),
    ("DELETE", "/me/tokens/{token}", None, owner_only(204)),
    ("GET", "/attempts", None, players()),
    ("POST", "/attempts", {"ruleset": "accordion"}, players(201)),
    ("GET", "/attempts/{attempt}", None, owner_only()),
    ("POST", "/attempts/{attempt}/moves", VERSION | {"move": "3D"}, owner_only()),
    ("POST", "/attempts/{attempt}/steps", VERSION | {"steps": ["3D"]}, owner_only()),
    ("POST", "/attempts/{attempt}/undo", VERSION, owner_only()),
    ("POST", "/attempts/{attempt}/finish", VERSION, owner_only(202)),
    ("POST", "/attempts/{attempt}/hints", VERSION, owner_only(202)),
    ("GET", "/hints/{hint}", None, owner_only()),
    *(
        row
        for tail in ("", "/review", "/replay")
        for row in [
            ("GET", "/submissions/{todays_result}" + tail, None, PRIVATE_READ),
            ("GET", "/submissions/{late_practice}" + tail, None, PRIVATE_READ),
            ("GET", "/submissions/{closed_result}" + tail, None, anyone()),
        ]
    ),
    *(
        row
        for tail in ("/rivals", "/comparison")
        for row in [
            ("GET", "/submissions/{todays_result}" + tail, None, (404, 404, 404, 409, 409)),
            ("GET", "/submissions/{late_practice}" + tail, None, PRIVATE_READ),
            ("GET", "/submissions/{closed_result}" + tail, None, anyone()),
        ]
    ),
    *(("GET", path, None, players()) for path in ("/me/games", "/me/progress", "/me/puzzles")),
    ("GET", "/shares/{share}", None, (200, 200, 200, 200, 404)),
    ("GET", "/puzzles/daily", None, anyone()),
    ("POST", "/puzzles/daily/{place}", None, players(409)),  # none has been mined
    ("POST", "/puzzles/next", RULESET, players(409)),
    ("GET", "/groups", None, players()),
    ("POST", "/groups", {"name": "New"}, players(201)),
    ("POST", "/groups/preview", {"invite": "{invite}"}, anyone()),
    ("POST", "/groups/join", {"invite": "{invite}"}, players()),
    ("GET", "/groups/{group}", None, owner_only()),
    ("PUT", "/groups/{group}", {"name": "New"}, owner_only()),
    ("DELETE", "/groups/{group}", None, owner_only(204)),
    ("POST", "/groups/{group}/invite", None, owner_only()),
    ("DELETE", "/groups/{group}/members/{owner}", None, owner_only(204)),
    ("GET", "/events", None, anyone()),
    ("POST", "/events", NEW_EVENT, players(201)),
    ("POST", "/events/preview", {"code": "{code}"}, anyone()),
    ("POST", "/events/join", {"code": "{code}"}, players()),
    *(
        ("GET", "/events/{event}" + tail, None, ENTRANTS_READ)
        for tail in (
            "",
            "/progress",
            "/invitation",
            "/entrants",
            "/leaderboard",
            "/leaderboard.csv",
            "/teams",
            "/teams.csv",
        )
    ),
    ("PUT", "/events/{event}", NEW_EVENT, host_only(409)),  # it has opened
    ("PATCH", "/events/{event}", {"locked": True}, host_only()),
    ("POST", "/events/{event}/start", None, host_only()),
    ("POST", "/events/{event}/end", None, host_only()),
    ("POST", "/events/{event}/extend", {"minutes": 1}, host_only()),
    ("POST", "/events/{event}/cancel", None, host_only()),
    ("DELETE", "/events/{event}/entrants/{entrant}", None, host_only(204)),
    ("PUT", "/events/{event}/entrants/{entrant}", None, host_only(204)),
    ("POST", "/events/{event}/leave", None, entrants_only(204)),
    ("GET", "/events/{event}/export", None, (404, 409, 404, 409, 404)),
    ("GET", "/events/{closed_race}/export", None, PRIVATE_READ),
    ("GET", "/events/{closed_race}/practice", None, owner_only()),
    ("POST", "/events/{closed_race}/rematch", None, owner_only()),
    ("GET", "/players/{entrant}/events", None, anyone()),
    ("GET", "/players/{hidden}/events", None, anyone(404)),
    ("POST", "/races", RULESET, players(201)),
    ("GET", "/races/queue", None, players()),
    ("POST", "/races/queue", RULESET, players()),
    ("DELETE", "/races/queue", None, players()),
    *(("GET", path, None, players()) for path in ("/me/division", "/me/matches")),
    *(
        ("GET", path, None, anyone())
        for path in ("/matches/{match}", "/divisions/{place}", "/divisions/{place}/table.csv")
    ),
    ("GET", "/cups", None, anyone()),
    ("POST", "/cups", NEW_CUP, owner_only(201)),
    ("GET", "/cups/{cup}", None, PRIVATE_READ),
    ("GET", "/cups/{cup}/matches.csv", None, PRIVATE_READ),
    ("DELETE", "/cups/{cup}", None, owner_only(204)),
    ("GET", "/trophies", None, anyone()),
    ("GET", "/trophies?cup={cup}", None, PRIVATE_READ),
    ("GET", "/players/{owner}/trophies", None, anyone()),
    ("GET", "/players/{hidden}/trophies", None, anyone(404)),
    ("POST", "/duels", {"submission": "{closed_result}"}, (401, 403, 403, 201, 403)),
    ("POST", "/duels/preview", {"code": "{duel_code}"}, (200, 200, 200, 200, 409)),
    ("POST", "/duels/join", {"code": "{duel_code}"}, (401, 200, 200, 409, 403)),
    ("GET", "/me/duels", None, players()),
    ("GET", "/matches/{duel}", None, (404, 200, 404, 200, 200)),
    ("GET", "/matches/{duel}/duel", None, entrants_only()),
    ("POST", "/matches/{duel}/turn", None, entrants_only()),
    ("POST", "/matches/{duel}/rematch", None, entrants_only(409)),  # it is still open
    ("GET", "/ratings", None, anyone()),
    ("GET", "/players/{entrant}/ratings", None, anyone()),
    ("GET", "/players/{hidden}/ratings", None, anyone(404)),
]


@pytest.fixture
def league(api, clock):
    owner, guest, hidden = api.register("owner"), api.guest(), api.guest()
    change_player(Player.objects.get(pk=hidden.id), is_hidden=True)
    closed = make_challenge()
    closed_result = owner.submit(closed, [])
    clock.move_to(closed.closes_at)
    today = make_challenge()
    attempt = owner.play(owner.post("/attempts", {"ruleset": "all-in-a-row", "number": 24}), ["4S"])
    group = owner.post("/groups", {"name": "Ours"})
    api.guest().post("/groups/join", {"invite": group["invite"]})
    race = owner.post("/races", RULESET)
    deal_rounds()
    close_event(owner, open_event(owner, race, clock), clock)
    event = open_event(owner, make_event(owner, guest), clock)
    clock.shift(1)
    ids = {
        "event": event["id"],
        "code": event["code"],
        "entrant": guest.id,
        "closed_race": race["id"],
        "place": 1,
        "today": today,
        "closed": closed,
        "owner": owner.id,
        "hidden": hidden.id,
        "attempt": attempt["id"],
        "hint": owner.post(f"/attempts/{attempt['id']}/hints", VERSION)["id"],
        "token": owner.post("/me/tokens", {"label": "spare"})["id"],
        "group": group["id"],
        "invite": group["invite"],
        "cup": owner.post("/cups", NEW_CUP | {"group": group["id"]})["id"],
        "closed_result": closed_result["id"],
        "share": closed_result["share_key"],
        "todays_result": owner.submit(today, [])["id"],
        "late_practice": owner.finish(owner.start(closed))["id"],
    }
    work()
    settle()
    ids["match"] = owner.get("/me/division")["today"]
    ids["duel_code"] = owner.post("/duels", {"submission": closed_result["id"]})["code"]
    turn = guest.post("/duels/join", {"code": ids["duel_code"]})
    guest.finish(turn["attempt"])
    ids["duel"] = turn["match"]["id"]
    callers = (api, guest, api.register("other"), owner, owner)
    return SimpleNamespace(ids=ids, callers=dict(zip(CALLERS, callers, strict=True)))


def status_of(league, caller, method, path, body):
    client = league.callers[caller]
    headers = {"Authorization": f"Bearer {client.player['token']}"} if client.player else {}
    body = body and {
        name: value.format(**league.ids) if isinstance(value, str) else value
        for name, value in body.items()
    }
    with transaction.atomic():
        if caller == "banned":
            change_player(Player.objects.get(pk=client.id), is_banned=True)
        if path in ("/schema", "/docs"):  # these two are not in the document
            response = client.http.get(f"/api/v1{path}", headers=headers)
        else:
            response = client.send(method, path.format(**league.ids), body)
        transaction.set_rollback(True)
    return response.status_code


def test_each_caller_gets_only_what_is_theirs(league):
    def statuses(*request):
        return tuple(status_of(league, caller, *request) for caller in CALLERS)

    found = {(method, path): statuses(method, path, body) for method, path, body, _ in ROUTES}
    assert found == {(method, path): expected for method, path, _, expected in ROUTES}


def served(patterns, prefix=""):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        if hasattr(entry, "url_patterns"):
            yield from served(entry.url_patterns, route)
        elif route.startswith("api/v1/") and route != "api/v1/live":  # that is the socket
            for method in ("GET", "POST", "PUT", "PATCH", "DELETE"):
                if hasattr(entry.callback.view_class, method.lower()):
                    yield method, re.sub("<.*?>", "*", route.removeprefix("api/v1"))


def test_no_route_is_missing_from_the_table():
    listed = {(method, re.sub("{.*?}", "*", path.partition("?")[0])) for method, path, *_ in ROUTES}
    assert listed == set(served(get_resolver().url_patterns))


def test_allow_lists_only_what_is_allowed(player):
    for path in ("/rulesets", "/me", "/schema", "/docs"):
        refusal = player.send("OPTIONS", path)
        assert refusal.status_code == 405
        assert "GET" in refusal.headers["Allow"]
        assert "OPTIONS" not in refusal.headers["Allow"]

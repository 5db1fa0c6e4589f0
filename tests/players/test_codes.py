"""One-time codes, the cookie that outlasts `localStorage`, and limited tokens."""

import json
import re
from datetime import timedelta

import pytest
from django.db import transaction

from accounts.changes import change_player
from accounts.cleanup import remove_idle
from players.codes import issue_code
from players.models import CodeKind, Player, SignInCode
from tests.support.api import DOCUMENT, Api
from tests.support.league import in_parallel, make_challenge

pytestmark = pytest.mark.django_db
PASSWORD, NEW_PASSWORD = "correct horse battery", "another long secret"


def redeem(api, code, expect=201, **more):
    return api.post("/tokens", {"code": code, **more}, expect=expect)


def test_a_guest_signs_in_a_second_device_once(api, player):
    issued = player.post("/me/codes", expect=201)
    assert issued["url"].endswith("/signin#" + issued["code"].replace("-", ""))
    assert issued["code"][:4] not in str(SignInCode.objects.values().get())
    assert Api(api.http, redeem(api, issued["code"].lower())).get("/me") == player.get("/me")
    assert redeem(api, issued["code"], 401)["code"] == "wrong_code"


@pytest.mark.parametrize(
    ("kind", "lasts"),
    [
        ("device", timedelta(minutes=10)),
        ("reset", timedelta(days=3)),
    ],
)
def test_a_code_expires_and_replaces_the_last(api, player, clock, kind, lasts):
    replaced, code = (issue_code(Player.objects.get(), kind).code for _ in range(2))
    redeem(api, replaced, 401)
    clock.shift(lasts - timedelta(seconds=5))
    redeem(api, code)
    code = issue_code(Player.objects.get(), kind).code
    clock.shift(lasts)
    redeem(api, code, 401)


@pytest.mark.django_db(transaction=True)
def test_a_code_works_once_even_when_raced(api, player):
    body = {"code": player.post("/me/codes")["code"]}
    replies = in_parallel(*[lambda: api.send("POST", "/tokens", body)] * 6)
    assert sorted(reply.status_code for reply in replies) == [201] + [401] * 5


def test_wrong_codes_are_counted_but_shut_nobody_out(api, player, lower):
    lower("WRONG_CODES", "1/minute")
    redeem(api, "BBBB-BBBB-BBBB", 401)
    redeem(api, "CCCC-CCCC-CCCC", 429)
    redeem(api, player.post("/me/codes")["code"], 201)


def test_a_recovery_code_sets_a_new_password_and_signs_a_thief_out(api):
    owner = api.register("otter")
    owner.post("/me/codes", {"kind": "recovery", "current_password": "a guess"}, expect=403)
    assert owner.get("/me/tokens")["recovery_code_until"] is None
    code = owner.post("/me/codes", {"kind": "recovery", "current_password": PASSWORD})["code"]
    assert owner.get("/me/tokens")["recovery_code_until"]
    thiefs = owner.post("/me/codes")["code"]
    redeem(api, thiefs, 400, new_password=NEW_PASSWORD)
    assert redeem(api, code, 400, new_password="password")["code"] == "weak_password"

    Api(api.http, redeem(api, code, new_password=NEW_PASSWORD)).get("/me")
    owner.get("/me", expect=401)
    redeem(api, thiefs, 401)
    api.post("/tokens", {"name": "otter", "password": NEW_PASSWORD}, expect=201)


def test_a_reset_link_signs_a_guest_in_here_and_out_elsewhere(api, player):
    code = issue_code(Player.objects.get(), CodeKind.RESET).code
    change_player(Player.objects.get(), is_banned=True)
    assert redeem(api, code, 403)["code"] == "banned"
    change_player(Player.objects.get(), is_banned=False)
    assert redeem(api, code)["id"] == player.id
    player.get("/me", expect=401)


@pytest.mark.parametrize("kind", [CodeKind.RESET, CodeKind.RECOVERY])
@pytest.mark.parametrize("is_guest", [True, False])
def test_a_password_is_needed_exactly_where_it_is_set_and_recovery_goes_on(api, kind, is_guest):
    api.register(None if is_guest else "otter")
    old = issue_code(Player.objects.get(), CodeKind.RECOVERY).code
    code = old if kind == CodeKind.RECOVERY else issue_code(Player.objects.get(), kind).code
    right, wrong = {"new_password": NEW_PASSWORD}, {}
    if is_guest:
        right, wrong = wrong, right
    refusal = redeem(api, code, 400, **wrong)["code"]
    assert refusal == ("sets_no_password" if is_guest else "password_required")

    new = redeem(api, code, **right)["recovery_code"]["code"]
    assert Player.objects.get().check_password(NEW_PASSWORD) != is_guest
    redeem(api, old, 401, **right)
    redeem(api, new, **right)


def test_a_new_password_replaces_the_recovery_code_that_it_cancels(api):
    owner = api.register("otter")
    change = {"password": PASSWORD, "current_password": PASSWORD}
    assert "recovery_code" not in owner.patch("/me", change)
    old = owner.post("/me/codes", {"kind": "recovery", "current_password": PASSWORD})["code"]
    assert "recovery_code" not in owner.patch("/me", {"name": "stoat"})
    new = owner.patch("/me", change)["recovery_code"]["code"]
    redeem(api, old, 401, new_password=NEW_PASSWORD)
    redeem(api, new, new_password=NEW_PASSWORD)


def test_a_shared_computers_cookie_ends_with_the_browser_or_else_lapses(api, player, clock):
    cookie = player.send("PUT", "/tokens/remembered?shared=true").headers["Set-Cookie"].lower()
    assert "max-age" not in cookie
    assert "expires" not in cookie
    clock.shift(timedelta(hours=7))
    restored = api.send("POST", "/tokens/remembered")
    assert restored.json() == player.player | {"shared": True}
    assert "Set-Cookie" not in restored.headers
    clock.shift(timedelta(hours=2))
    api.post("/tokens/remembered", expect=204)
    player.get("/me", expect=401)


def test_forgetting_the_cookie_can_revoke_its_token(api, player):
    api.delete("/tokens/remembered?revoke=true")
    player.call("PUT", "/tokens/remembered")
    api.delete("/tokens/remembered?revoke=true")
    player.get("/me", expect=401)


def test_an_idle_guest_with_a_recovery_code_is_kept(api, player, clock):
    api.guest()
    code = player.post("/me/codes", {"kind": "recovery"})["code"]
    clock.shift(timedelta(days=400))
    remove_idle(10)
    assert redeem(api, code)["id"] == Player.objects.get().pk


def test_a_cookie_gives_back_the_token_until_it_is_revoked(api, player):
    assert api.post("/tokens/remembered", expect=204) is None
    cookie = player.send("PUT", "/tokens/remembered").headers["Set-Cookie"]
    for attribute in (
        "HttpOnly",
        "Max-Age=34560000",
        "Path=/api/v1/tokens/remembered",
        "SameSite=Strict",
    ):
        assert attribute in cookie
    assert api.post("/tokens/remembered", expect=200) == player.player
    api.get("/me", expect=401)
    api.delete("/tokens/remembered")
    api.post("/tokens/remembered", expect=204)
    player.call("PUT", "/tokens/remembered")
    player.delete("/me/tokens/current")
    api.post("/tokens/remembered", expect=204)


def test_a_limited_token_can_change_only_what_its_scope_covers(api):
    owner = api.register("otter")
    reader, bot = (
        Api(api.http, owner.post("/me/tokens", {"label": s, "scope": s})) for s in ("read", "play")
    )
    assert [token["scope"] for token in reader.get("/me/tokens")["results"]] == [
        "all",
        "read",
        "play",
    ]
    assert bot.finish(bot.start(make_challenge()))["ranked"]

    def allowed(caller):
        for path, methods in json.loads(DOCUMENT.read_text())["paths"].items():
            some_id = (
                "0" * 8 + "-0000" * 3 + "-" + "0" * 12
                if re.search("attempts/|cups/|events/|groups/", path)
                else "1"
            )
            address = re.sub("{.*?}", "1", path.replace("{id}", some_id)).removeprefix("/api/v1")
            for method in methods.keys() - {"get"}:
                with transaction.atomic():
                    response = caller.send(method.upper(), address, {})
                    transaction.set_rollback(True)
                if "insufficient_scope" not in response.text:
                    yield path.removeprefix("/api/v1")

    harmless = {
        "/players",
        "/tokens",
        "/tokens/openid",
        "/me/tokens/current",
        "/groups/preview",
        "/events/preview",
    }
    harmless.add("/duels/preview")
    assert set(allowed(reader)) == harmless
    assert {path.split("/")[1] for path in set(allowed(bot)) - harmless} == {
        "attempts",
        "challenges",
        "duels",
        "events",
        "matches",
        "puzzles",
        "races",
    }


def test_players_are_found_by_the_start_of_their_name(api):
    ids = {name: api.register(name).id for name in ("O’Neil", "Otter", "otto", "Ёжик", "100%")}
    change_player(Player.objects.get(name="otto"), is_hidden=True)

    def found(start):
        return [
            each["id"]
            for each in api.send("GET", "/players", params={"name": start}).json()["results"]
        ]

    assert found("OT") == [ids["Otter"]]
    assert (found("o'n"), found("ёж"), found("%"), found("\u200b")) == (
        [ids["O’Neil"]],
        [ids["Ёжик"]],
        [],
        [],
    )
    assert "name" in api.get("/players", expect=400)["fields"]

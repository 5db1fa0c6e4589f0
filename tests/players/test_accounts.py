import hashlib
from datetime import timedelta

import pytest

from accounts.changes import change_player
from players.models import Player, Token
from players.tokens import MAX_TOKENS, issue_token
from tests.support.api import Api
from tests.support.league import make_challenge, moves_scoring, work

pytestmark = pytest.mark.django_db
PASSWORD = "correct horse battery"


def sign_in(api, name, password=PASSWORD, **options):
    return api.post("/tokens", {"name": name, "password": password}, **options)


def test_a_guest_needs_no_body(api):
    guest = Api(api.http, api.post("/players", expect=201))
    assert guest.get("/me")["guest"]
    assert guest.player["name"].startswith("Guest-")


def test_secrets_are_stored_hashed(api):
    token = api.register("otter").player["token"]
    assert Token.objects.get().digest == hashlib.sha256(token.encode()).hexdigest()
    assert Player.objects.get().password.startswith("argon2$argon2id$")


def test_a_guest_who_registers_keeps_everything(api, player):
    challenge = make_challenge()
    player.submit(challenge, moves_scoring(challenge, 3))
    work()
    assert api.board(challenge)["results"][0]["player"]["name"].startswith("Guest-")

    player.patch("/me", {"name": "otter", "password": PASSWORD})
    elsewhere = Api(api.http, sign_in(api, "OTTER"))
    assert elsewhere.board(challenge)["me"]["player"] == {"id": player.id, "name": "otter"}
    assert api.board(challenge)["results"][0]["player"]["name"] == "otter"
    assert player.get("/me")["guest"] is False


@pytest.mark.parametrize("body", [{"name": "otter"}, {"password": PASSWORD}, {"bot": True}])
def test_a_name_and_a_password_come_together(api, player, body):
    assert api.post("/players", body, expect=400)["code"] == "invalid_request"
    assert player.patch("/me", body, expect=400)["code"] == "invalid_request"


@pytest.mark.parametrize(
    "twin",
    [
        "STRASSE one",
        "ｓｔｒａße　ｏｎｅ",
        "Stra\u200bße One",
        "Straße  One\u00ad",
        "Straße One\ufe0f",
    ],
)
def test_a_name_that_only_looks_different_is_refused(api, player, twin):
    api.register("Straße One")
    body = {"name": twin, "password": PASSWORD}
    for refusal in (api.post("/players", body, expect=409), player.patch("/me", body, expect=409)):
        assert refusal["code"] == "name_taken"
        assert "case, width or invisible" in refusal["detail"]
    assert player.get("/me")["guest"]


@pytest.mark.parametrize(
    "name", ["Ёжик в тумане", "لاعب الورق", "می\u200cخواهم", "七並べ", "🂡 ace"]
)
def test_names_in_any_script_are_shown_intact(api, name):
    challenge = make_challenge()
    api.register(name).submit(challenge, [])
    work()
    assert api.board(challenge)["results"][0]["player"]["name"] == name


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("red\x1b[31m", "U+001B"),
        ("nul\x00", "Null"),
        ("two\nlines", "U+000A"),
        ("\u202egnp.exe", "U+202E"),
        ("z" + "\u0336" * 9, "U+0336"),
        ("\u3164\u200b ", "visible"),
        ("x" * 33, "32 characters"),
        ("guest-BCDFGHJK", "kept for guests"),
    ],
)
def test_a_disruptive_name_is_refused_with_the_reason(api, name, reason):
    assert (
        reason in api.post("/players", {"name": name, "password": PASSWORD}, expect=400)["detail"]
    )


@pytest.mark.parametrize(("password", "reason"), [("x7!", "too short"), ("password", "too common")])
def test_a_weak_password_is_refused(api, password, reason):
    refusal = api.post("/players", {"name": "otter", "password": password}, expect=400)
    assert refusal["code"] == "weak_password"
    assert reason in refusal["detail"]


def test_a_wrong_name_and_a_wrong_password_look_alike(api):
    api.register("otter")
    assert sign_in(api, "otter", "wrong", expect=401) == sign_in(api, "heron", expect=401)


def test_a_new_password_needs_the_old_one_and_signs_others_out(api):
    here = api.register("otter")
    elsewhere = Api(api.http, sign_in(api, "otter"))
    change = {"password": "another long secret"}
    here.patch("/me", change, expect=400)
    here.patch("/me", change | {"current_password": "guess"}, expect=403)
    here.patch("/me", change | {"current_password": PASSWORD})

    assert elsewhere.get("/me", expect=401)["code"] == "invalid_token"
    assert here.get("/me")["name"] == "otter"
    sign_in(api, "otter", expect=401)
    sign_in(api, "otter", change["password"], expect=201)


def test_a_password_reset_by_staff_revokes_every_token(api):
    stolen = api.register("otter")
    account = Player.objects.get()
    account.set_password("another long secret")
    account.save()
    stolen.get("/me", expect=401)


def test_tokens_are_listed_and_revoked(api, player):
    issued = player.post("/me/tokens", {"label": "my bot"})
    listed = [(token["label"], token["current"]) for token in player.get("/me/tokens")["results"]]
    assert listed == [("", True), ("my bot", False)]
    assert Api(api.http, issued).get("/me")["id"] == player.id

    player.delete(f"/me/tokens/{issued['id']}")
    Api(api.http, issued).get("/me", expect=401)
    player.delete("/me/tokens/current")
    player.get("/me", expect=401)


def test_old_sign_ins_make_way_before_labelled_tokens():
    owner = Player.objects.create_user("otter")
    labelled, _ = issue_token(owner, "my bot")
    sign_ins = [issue_token(owner)[0] for _ in range(MAX_TOKENS)]
    assert set(owner.tokens.all()) == {labelled, *sign_ins[1:]}


def test_a_bot_cannot_take_back_its_declaration(api):
    bot = api.register("otter", bot=True)
    assert bot.patch("/me", {"bot": False}, expect=409)["code"] == "bot_stays_bot"


def test_my_data_holds_my_games_and_no_secret(api):
    me, challenge = api.register("otter"), make_challenge()
    me.finish(me.play(me.start(challenge), challenge.deal.line[:2]))
    me.post("/groups", {"name": "Class 5"})
    response = me.send("GET", "/me/data")
    data = response.json()
    assert data["groups"] == ["Class 5"]
    assert data["attempts"][0]["moves"] == data["submissions"][0]["moves"] != []
    assert "argon2" not in response.text
    assert me.player["token"] not in response.text


def test_deleting_an_account_frees_its_name_and_its_rank(api):
    me, challenge = api.register("otter"), make_challenge()
    me.finish(me.start(challenge))
    work()
    me.delete("/me")
    me.get("/me", expect=401)
    assert api.board(challenge)["count"] == api.get("/standings")["count"] == 0
    assert api.register("otter").id != me.id


def test_a_banned_player_is_told_so_only_with_the_right_password(api):
    api.register("otter")
    change_player(Player.objects.get(), is_banned=True)
    assert sign_in(api, "otter", expect=403)["code"] == "banned"
    assert sign_in(api, "otter", "a guess", expect=401)["code"] == "wrong_credentials"


@pytest.mark.parametrize("way_in", [{"password": PASSWORD}, {"guest": True}])
@pytest.mark.parametrize("sanction", ["is_banned", "is_hidden"])
def test_deleting_a_sanctioned_account_does_not_free_its_name_for_a_year(
    api, clock, sanction, way_in
):
    player = Api(api.http, api.post("/players", {"name": "otter", **way_in}))
    change_player(Player.objects.get(), **{sanction: True})
    player.delete("/me")
    for name in ("otter", "OTTER", "\u043etter"):
        body = {"name": name, "password": PASSWORD}
        assert api.post("/players", body, expect=409)["code"] == "name_taken"
        assert api.guest().patch("/me", body, expect=409)["code"] == "name_taken"
    clock.shift(timedelta(days=366))
    api.register("otter")


def test_a_new_name_shows_on_pages_that_were_cached(api):
    player, challenge = api.register("otter"), make_challenge()
    player.submit(challenge, [])
    work()

    def names():
        pages = api.board(challenge), api.get("/standings"), api.get("/standings?period=all")
        return {page["results"][0]["player"]["name"] for page in pages}

    assert names() == {"otter"}
    player.patch("/me", {"name": "heron"})
    assert names() == {"heron"}

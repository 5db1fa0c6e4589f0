"""Signing in through a provider that we did not write, which the admin sets up."""

import base64
import hashlib
import threading
from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import flask
import pytest
from joserfc import jwt
from joserfc.jwk import RSAKey

from league.models import Provider
from league.settings import change_league
from players import openid
from players.models import Identity, Player
from tests.staff.helpers import signed_in
from tests.support.api import Api
from tests.support.assertions import HOST_SECRET, vouched
from tests.support.openid import mock_provider

pytestmark = [pytest.mark.django_db, pytest.mark.e2e]
REDIRECT_URI = "http://testserver/signin"


@pytest.fixture(scope="module")
def running_provider():
    with mock_provider() as provider:
        yield provider


@pytest.fixture
def provider(running_provider):
    running_provider.add_user("ann", name="Ann Lee")
    yield running_provider
    running_provider.before_request = running_provider.after_request = None


@pytest.fixture
def admin():
    return signed_in("the administrator", is_staff=True, is_superuser=True)


@pytest.fixture
def fields(provider, admin):
    fields = provider.register(REDIRECT_URI)
    assert "is saved" in admin.send("sign-in/", **fields)
    return fields


def proof(api, provider, sub="ann"):
    begun = api.post("/tokens/openid", {}, expect=201)
    return provider.authorize(begun["url"], sub) | {"secret": begun["secret"]}


def sign_in(api, reply, expect=201, **more):
    return api.post("/tokens", {"openid": reply, **more}, expect=expect)


def test_the_first_sign_in_makes_a_member_with_no_role(api, provider, fields):
    change_league(joining="closed", reading="members")
    assert api.get("/league")["provider"] == "Our school"
    ann = Api(api.http, sign_in(api, proof(api, provider)))
    assert ann.get("/me")["name"] == "Ann Lee"
    ann.get("/standings")
    assert not Player.objects.get(pk=ann.id).is_staff
    provider.add_user("ann", preferred_username="ann.lee@school.example")
    again = sign_in(api, proof(api, provider))
    assert (again["id"], again["name"]) == (ann.id, "ann.lee")


def test_a_guest_keeps_their_account(api, player, provider, fields):
    assert sign_in(api, proof(api, provider), guest_token=player.player["token"])["id"] == player.id


def test_a_host_cannot_claim_the_providers_identity(api, provider, fields, settings):
    settings.HOST_SECRET = HOST_SECRET
    early = vouched(api, "ann", iss=provider.issuer)
    assert sign_in(api, proof(api, provider))["id"] != early.id
    assert vouched(api, "ann", iss=provider.issuer).id == early.id


def test_an_owner_links_it(api, provider, fields):
    credentials = {"name": "otter", "password": "correct horse battery"}
    api.register(**credentials)
    otter = Api(api.http, api.post("/tokens", credentials))
    otter.post("/me/identities", {"openid": proof(api, provider)}, expect=201)
    assert sign_in(api, proof(api, provider))["name"] == "otter"


def test_the_code_is_bound_to_its_verifier(api, provider, fields):
    """The mock does not check this itself."""
    begun, sent = api.post("/tokens/openid", {"afresh": True}), {}
    asked = dict(parse_qsl(urlsplit(begun["url"]).query))
    provider.before_request = lambda: sent.update(flask.request.form)
    sign_in(api, provider.authorize(begun["url"], "ann") | {"secret": begun["secret"]})
    challenge = base64.urlsafe_b64encode(hashlib.sha256(sent["code_verifier"].encode()).digest())
    assert asked["code_challenge"] == challenge.decode().rstrip("=")
    assert (asked["code_challenge_method"], asked["prompt"]) == ("S256", "login")
    assert asked["scope"] == "openid profile"
    assert sent["code_verifier"] not in begun["url"]


def test_a_reply_works_once_and_only_for_the_browser_that_asked(api, provider, fields):
    def cause(reply):
        problem = sign_in(api, reply, 401)
        assert problem["code"] == "sign_in_failed"
        return problem["detail"]

    mine, theirs = proof(api, provider), proof(api, provider, "mallory")
    assert "another browser" in cause(theirs | {"secret": mine["secret"]})
    assert "nonce" in cause(mine | {"code": theirs["code"]})
    assert "not by this league" in cause(mine | {"secret": "made up"})
    assert not Identity.objects.exists()
    sign_in(api, mine)
    assert "invalid_grant" in cause(mine)


def test_made_up_codes_cannot_flood_the_provider(api, provider, fields, lower):
    lower("WRONG_CODES", "1/minute")
    made_up, asked = proof(api, provider) | {"code": "made up"}, []
    provider.before_request = lambda: asked.append(flask.request.path)
    sign_in(api, made_up, 401)
    sign_in(api, made_up, 429)
    assert asked == ["/oauth2/token"]


def test_a_request_lapses(api, provider, fields, clock):
    reply = proof(api, provider)
    clock.shift(timedelta(minutes=16))
    assert "too long ago" in sign_in(api, reply, 401)["detail"]


def test_an_id_token_needs_the_providers_key(api, provider, fields):
    def with_another_key(reply):
        if flask.request.path == "/jwks":
            key = reply.json["keys"][0] | RSAKey.generate_key(2048).as_dict(private=False)
            return flask.jsonify(keys=[key])
        return reply

    provider.after_request = with_another_key
    assert "signature" in sign_in(api, proof(api, provider), 401)["detail"]


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"iss": "https://other.example"}, "'iss'"),
        ({"aud": "another client"}, "'aud'"),
        ({"exp": 1}, "expired"),
        ({"sub": "mallory", "name": None}, "another user"),
        ({"name": None}, None),  # which the provider is then asked for
    ],
)
def test_an_id_token_is_for_this_league_and_this_user(api, provider, fields, claims, cause):
    def rewritten(reply):
        if flask.request.path != "/oauth2/token":
            return reply
        key = RSAKey.import_key(flask.g.oidc_provider_mock_storage.jwk.as_dict(is_private=True))
        token = jwt.decode(reply.json["id_token"], key)
        changed = token.claims | {"azp": fields["client_id"]} | claims
        given = {name: value for name, value in changed.items() if value is not None}
        return flask.jsonify(reply.json | {"id_token": jwt.encode(token.header, given, key)})

    provider.after_request = rewritten
    reply = sign_in(api, proof(api, provider), 401 if cause else 201)
    assert cause in reply["detail"] if cause else reply["name"] == "Ann Lee"


def test_only_the_domain_and_the_group_get_in(api, provider, admin, fields):
    admin.send("sign-in/", **fields | {"domain": "@School.example", "group": "7b"})

    def outcome(**changes):
        pupil = {"email": "Ann@SCHOOL.example", "email_verified": True, "groups": ["chess", "7b"]}
        provider.add_user("ann", **pupil | changes)
        return sign_in(api, proof(api, provider), range(200, 404)).get("code")

    assert outcome() is None
    for email in ("ann@myschool.example", "ann@school.example.org", "school.example", None):
        assert outcome(email=email) == "wrong_domain"
    assert outcome(email_verified=False) == outcome(email_verified="false") == "wrong_domain"
    assert outcome(groups=["7"]) == outcome(groups="17b") == outcome(groups=None) == "wrong_group"


def test_a_provider_that_hangs_holds_no_request_for_long(api, provider, fields, monkeypatch):
    replies = [proof(api, provider) for _ in range(openid.AT_ONCE + 1)]
    release = threading.Event()

    def trickle():
        while not release.wait(0.02):
            yield b" "

    provider.before_request = lambda: flask.Response(trickle())
    monkeypatch.setattr(openid, "WAIT_SECONDS", 0.3)
    try:
        codes = [sign_in(api, reply, 503)["code"] for reply in replies]
    finally:
        release.set()
    assert codes == ["provider_away"] * openid.AT_ONCE + ["provider_busy"]
    provider.before_request = None
    monkeypatch.undo()
    with openid._turns, openid._turns:  # both come free
        pass
    sign_in(api, replies[-1])


def test_the_secret_is_kept_but_never_shown_nor_sent_elsewhere(api, provider, admin, fields):
    secret, without = fields["client_secret"], fields | {"client_secret": ""}
    refused = admin.post("/admin/sign-in/", fields | {"domain": "not a domain"})
    pages = [refused, admin.get("/admin/sign-in/"), admin.get("/admin/log/"), admin.get("/")]
    assert not any(secret in page.content.decode() for page in pages)
    assert secret not in str(api.get("/league"))
    assert "is saved" in admin.send("sign-in/", **without | {"name": "Renamed"})
    sign_in(api, proof(api, provider))
    moved = without | {"issuer": provider.issuer.replace("localhost", "127.0.0.1")}
    assert "Give the client secret" in admin.send("sign-in/", **moved)


def test_a_wrong_secret_is_named_as_the_cause(api, provider, admin, fields):
    admin.send("sign-in/", **fields | {"client_secret": "mistyped"})
    assert "invalid_client" in sign_in(api, proof(api, provider), 401)["detail"]


def test_the_admin_saves_only_a_provider_that_answers(provider, admin):
    fields = provider.register(REDIRECT_URI)

    def page_for(issuer):
        return admin.send("sign-in/", **fields | {"issuer": issuer})

    assert "404" in page_for(f"{provider.issuer}/realms/none")
    assert "no ?, # or @" in page_for(f"{provider.issuer}/?")
    provider.before_request = lambda: flask.jsonify(issuer=provider.issuer)
    assert "No OpenID provider" in page_for(provider.issuer)
    provider.before_request = lambda: flask.jsonify(issuer="https://other.example")
    assert "its issuer as https://other.example" in page_for(provider.issuer)
    provider.before_request = None
    assert not Provider.objects.exists()
    assert "is saved" in page_for(f"{provider.issuer}/.well-known/openid-configuration")


def test_plain_http_is_refused_before_any_request(provider, admin, monkeypatch):
    monkeypatch.setattr(openid, "is_loopback", lambda host: False)
    provider.before_request = lambda: pytest.fail("It was asked.")
    fields = {"name": "x", "issuer": provider.issuer, "client_id": "x", "client_secret": "x"}
    assert "only by https://" in admin.send("sign-in/", **fields)


def test_a_removed_provider_signs_nobody_in_until_it_is_back(api, provider, admin, fields):
    ann, late = sign_in(api, proof(api, provider)), proof(api, provider)
    admin.open_form("sign-in/", "Remove the provider")(remove="")
    assert (api.get("/league")["provider"], Provider.objects.count()) == (None, 0)
    sign_in(api, late, 404)
    admin.send("sign-in/", **fields)
    assert sign_in(api, proof(api, provider))["id"] == ann["id"]

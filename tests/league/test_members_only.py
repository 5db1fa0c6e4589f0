import json
import re

import pytest

from accounts.changes import change_player
from events.models import Audience, Event
from league.models import new_invitation
from league.settings import change_league
from players.models import Player
from tests.support.api import DOCUMENT, Api
from tests.support.events import close_event, make_event, open_event
from tests.support.league import make_challenge, work

pytestmark = pytest.mark.django_db

OPERATIONS = [
    (method.upper(), path.removeprefix("/api/v1"))
    for path, methods in json.loads(DOCUMENT.read_text())["paths"].items()
    for method in methods
]
FOR_OUTSIDERS = {"/league", "/league/logo", "/rulesets", "/tokens/remembered", "/tokens/openid"}
OWN_ACCOUNT = {"/me", "/me/data", "/me/identities", "/me/tokens/current"}


def test_joining_by_invitation_takes_the_present_code(api):
    league = change_league(joining="invitation")
    assert api.post("/players", expect=403)["code"] == "invitation_required"
    typed = f"{league.invitation[:6]} - {league.invitation[6:]}".lower()
    api.post("/players", {"invite": typed}, expect=201)
    api.post(
        "/players", {"invite": typed, "name": "otter", "password": "a long secret"}, expect=201
    )
    change_league(invitation=new_invitation())
    assert api.post("/players", {"invite": typed}, expect=403)["code"] == "wrong_invitation"
    assert (Player.objects.count(), api.get("/standings")["count"]) == (2, 0)


def test_an_invitation_cannot_be_guessed(api, lower):
    league = change_league(joining="invitation")
    lower("WRONG_CODES", "1/minute")
    api.post("/players", {"invite": "ГДЕ"}, expect=403)
    api.post("/players", {"invite": league.invitation}, expect=429)


def test_no_route_shows_an_outsider_a_name_or_a_result(api, clock):
    member, banned = api.register("Otterly"), api.register("heron")
    challenge = make_challenge()
    result, attempt = member.submit(challenge, []), member.start(challenge)
    group = member.post("/groups", {"name": "Otterly ours"})
    event = open_event(member, make_event(member, member), clock)
    Event.objects.update(audience=Audience.PUBLIC)
    close_event(member, event, clock)
    clock.move_to(challenge.closes_at)
    work()
    assert "Otterly" in str(api.board(challenge))
    change_league(joining="invitation", reading="members")
    change_player(Player.objects.get(pk=banned.id), is_banned=True)
    ids = {"challenges": challenge.slug, "submissions": result["id"], "attempts": attempt["id"]}
    ids |= {"players": member.id, "groups": group["id"], "events": event["id"], "cups": group["id"]}

    def ask(caller, method, path):
        path = re.sub("{.*?}", "1", path.replace("{id}", str(ids.get(path.split("/")[1], 1))))
        body = None if method == "GET" else {"invite": group["invite"], "code": event["code"]}
        response = caller.send(method, f"{path}?name=Ott", body)
        assert "Otterly" not in response.text, path
        return response

    unknown = Api(api.http, {"token": "pl_unknown"})
    for method, path in OPERATIONS:
        statuses = [ask(caller, method, path).status_code for caller in (api, unknown)]
        assert path in FOR_OUTSIDERS or set(statuses) <= {401, 403}, (method, path)
        if path not in FOR_OUTSIDERS | OWN_ACCOUNT:
            assert ask(banned, method, path).status_code in (401, 403), (method, path)

    for path in ("/standings?period=all", "/feed", "/results.csv", "/players?name=Ott", "/events"):
        response = member.send("GET", path)
        assert "Otterly" in response.text
        assert "public" not in response.headers["Cache-Control"]
    assert banned.get("/me")["banned"]

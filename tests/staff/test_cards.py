"""Roster members' cards."""

from datetime import timedelta

import pytest

from players.models import Player
from players.registration import create_guest
from staff.organising.cards import issue_cards
from staff.team import set_roles
from tests.staff.test_members import codes_in
from tests.support.api import Api

pytestmark = pytest.mark.django_db
PASSWORD = "correct horse battery"


def card_for(name):
    return issue_cards([create_guest(name, on_roster=True)])[0].issued.code


def sign_in(api, code):
    return Api(api.http, api.post("/tokens", {"code": code}, expect=201))


def test_a_card_signs_in_again_and_again_for_years(api, clock):
    card = card_for("Ann")
    sign_in(api, card).delete("/me/tokens/current")
    clock.shift(timedelta(days=2000))
    ann = sign_in(api, card)
    ann.call("PATCH", "/me", {"name": "Ann", "password": PASSWORD})
    ann.call("PATCH", "/me", {"password": PASSWORD * 2, "current_password": PASSWORD})
    assert sign_in(api, card).id == ann.id


def test_replacing_a_card_shuts_out_whoever_found_it(api, administrator):
    lost, bos = card_for("Ann"), card_for("Bo")
    finder, bo = sign_in(api, lost), sign_in(api, bos)
    finder.call("PATCH", "/me", {"name": "Ann", "password": PASSWORD})
    spare = finder.post("/me/codes")["code"]
    send = administrator.open_form("members/cards/", "Make new cards")
    [new] = codes_in(send(members=finder.id))
    assert not codes_in(send(members=finder.id))  # a reload must not spoil the printed sheet

    finder.get("/me", expect=401)
    for way_in in ({"code": lost}, {"code": spare}, {"name": "Ann", "password": PASSWORD}):
        api.post("/tokens", way_in, expect=401)
    assert sign_in(api, new).id == finder.id
    bo.get("/me", expect=200)


def test_a_first_card_signs_nobody_out(api, administrator):
    ann = api.register("Ann")
    Player.objects.filter(pk=ann.id).update(is_on_roster=True)
    assert "Ann none" in administrator.read("members/cards/")
    assert codes_in(administrator.send("members/cards/", members=ann.id))
    assert not ann.get("/me", expect=200)["guest"]


def test_no_card_leads_to_a_stranger_or_to_the_staff(api, administrator):
    card = card_for("Ann")
    ann = sign_in(api, card)
    ann.call("PATCH", "/me", {"name": "Ann", "password": PASSWORD})
    set_roles("Ann", ["curator"], None)
    api.post("/tokens", {"code": card}, expect=401)
    for other in (ann.id, create_guest("Di").pk):
        assert "nothing was done" in administrator.send("members/cards/", members=other)


def test_only_staff_rename_or_delete_a_roster_member(api, moderator, administrator):
    card = card_for("Ann")
    ann, row = sign_in(api, card), Player.objects.get(name="Ann")
    for change in (
        {"name": "Bo", "guest": True},
        {"name": "Bo", "password": PASSWORD},
        {"bot": True},
    ):
        assert ann.patch("/me", change, expect=403)["code"] == "roster_member"
    assert not ann.patch("/me", {"password": PASSWORD})["guest"]
    ann.patch("/me", {"name": "Bo"}, expect=403)
    assert ann.delete("/me", expect=403)["code"] == "roster_member"

    moderator.act("rename-player", row, name="Anna")
    assert ann.get("/me")["name"] == "Anna"
    assert "Replace card Delete" in administrator.read(f"players/{ann.id}/")
    assert "Anna" in administrator.read(f"members/cards/?member={ann.id}")
    administrator.send(f"players/{api.guest().id}/delete/", 409, reason="A test")
    assert "Deleted" in administrator.send(f"players/{ann.id}/delete/", reason="Her parents asked")
    assert not Player.objects.filter(pk=ann.id).exists()
    api.post("/tokens", {"code": card}, expect=401)
    assert "Her parents asked" in administrator.read("log/")


def test_a_hidden_member_whom_staff_delete_can_be_added_again(api, administrator):
    ann = sign_in(api, card_for("Ann"))
    ann.patch("/me", {"password": PASSWORD})
    administrator.act("hide-player", Player.objects.get(pk=ann.id))
    administrator.send(f"players/{ann.id}/delete/", reason="A fresh start")
    assert sign_in(api, card_for("Ann")).id != ann.id


def test_a_group_stays_with_its_owner_when_the_next_pupil_signs_in(api):
    card = card_for("Ann")
    ann = sign_in(api, card)
    group = ann.post("/groups", {"name": "Table one"})
    bo = api.post("/tokens", {"code": card_for("Bo"), "guest_token": ann.player["token"]})
    bo = Api(api.http, bo)
    assert bo.get("/groups")["results"] == []
    bo.post("/groups/join", {"invite": group["invite"]})
    ann.delete("/me/tokens/current")
    assert bo.delete(f"/groups/{group['id']}", expect=403)["code"] == "not_owner"

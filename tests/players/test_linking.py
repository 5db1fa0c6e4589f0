"""Who may change the ways in to an account, and a league with no sign-up of its own."""

from datetime import timedelta

import pytest

from common.problems import Conflict
from league.settings import change_league
from players.codes import issue_code
from players.models import CodeKind, Identity, Player
from players.registration import create_guest
from staff.organising.cards import issue_cards, replace_cards
from staff.team import set_roles
from tests.staff.helpers import signed_in
from tests.support.api import Api
from tests.support.assertions import HOST_SECRET, assertion, vouched

pytestmark = pytest.mark.django_db
PASSWORD = "correct horse battery"


@pytest.fixture(autouse=True)
def host_secret(settings):
    settings.HOST_SECRET = HOST_SECRET


@pytest.fixture
def otter(api):
    api.register("otter", PASSWORD)
    return sign_in(api, name="otter", password=PASSWORD)


def sign_in(api, **credentials):
    return Api(api.http, api.post("/tokens", credentials, expect=201))


def link(owner, *who, expect=201, **claims):
    return owner.post("/me/identities", {"assertion": assertion(*who, **claims)}, expect=expect)


def test_a_linked_identity_signs_in_and_is_in_my_data(api, otter):
    linked = link(otter)
    assert link(otter) == linked
    assert (vouched(api).id, otter.get("/me")["name"]) == (otter.id, "otter")
    assert otter.get("/me/data")["identities"] == otter.get("/me/identities")["results"] == [linked]


def test_whoever_finds_the_browser_signed_in_can_change_no_way_in(api, clock, otter):
    linked, anna = link(otter), vouched(api, "8")
    clock.shift(timedelta(minutes=11))
    for found in (otter, anna):
        by_code = sign_in(api, code=found.post("/me/codes")["code"])
        by_token = Api(api.http, found.post("/me/tokens", {"label": "mine"}))
        for finder in (found, by_code, by_token):
            assert link(finder, "9", iss="chat", expect=403)["code"] == "sign_in_again"
            assert not finder.get("/me/identities")["recent_sign_in"]
            finder.patch("/me", {"password": "the finder's own"}, expect=range(400, 404))
            finder.post("/me/codes", {"kind": "recovery"}, expect=400)
    assert otter.delete(f"/me/identities/{linked['id']}", expect=403)["code"] == "sign_in_again"
    assert Identity.objects.count() == 2


def test_an_issuer_gets_no_recovery_code_and_so_no_way_into_the_admin(api, otter):
    set_roles("otter", ["moderator"], by=None)
    linked = link(otter)
    otter.post("/me/codes", {"kind": "recovery", "current_password": PASSWORD})
    issuer = vouched(api, name="Renamed")
    assert (issuer.id, issuer.player["name"]) == (otter.id, "otter")
    assert issuer.delete(f"/me/identities/{linked['id']}", expect=403)["code"] == "sign_in_again"
    link(issuer, iss="chat", expect=403)


def test_a_card_proves_nothing_once_there_is_a_password(api):
    [card] = issue_cards([create_guest("Ann Lee", on_roster=True)])
    sign_in(api, code=card.issued.code).patch("/me", {"password": PASSWORD})
    link(sign_in(api, code=card.issued.code), expect=403)


def test_a_guest_links_nothing(api, player):
    code = player.post("/me/codes", {"kind": "recovery"})["code"]
    link(sign_in(api, code=code), expect=403)
    link(sign_in(api, code=issue_code(Player.objects.get(), CodeKind.RESET).code), expect=400)


def test_an_identity_has_one_account_and_an_account_one_user_of_each_issuer(api, otter):
    vouched(api, "8")
    assert link(otter, "8", expect=409)["code"] == "identity_taken"
    link(otter, "7")
    assert link(otter, "9", expect=409)["code"] == "issuer_linked"
    link(otter, "9", iss="telegram")


def test_unlinking_signs_out_whoever_came_in_by_it(api, otter):
    linked, phone = link(otter), vouched(api)
    vouched(api, "8").delete(f"/me/identities/{linked['id']}", expect=404)
    otter.post("/me/codes", {"kind": "recovery", "current_password": PASSWORD})
    assert "recovery_code" in otter.delete(f"/me/identities/{linked['id']}")
    phone.get("/me", expect=401)
    assert vouched(api).id != otter.id


def test_the_last_way_in_stays_until_there_is_a_password(api):
    anna = vouched(api)
    ways = anna.get("/me/identities")
    path = f"/me/identities/{ways['results'][0]['id']}"
    assert not ways["has_password"]
    assert anna.delete(path, expect=409)["code"] == "last_sign_in"
    with pytest.raises(Conflict, match="no password"):  # or the host could choose one
        set_roles("Anna", ["moderator"], by=None)
    anna.patch("/me", {"password": PASSWORD})
    anna.delete(path)
    assert sign_in(api, name="Anna", password=PASSWORD).id == anna.id


def test_a_reset_link_drops_what_a_thief_may_have_linked(api):
    link(anna := vouched(api), iss="thief")
    code = issue_code(Player.objects.get(), CodeKind.RESET).code
    sign_in(api, code=code, new_password=PASSWORD)
    assert vouched(api).id == anna.id != vouched(api, iss="thief").id


def test_a_roster_member_links_by_their_card_until_it_is_replaced(api):
    [card] = issue_cards([member := create_guest("Ann Lee", on_roster=True)])
    link(sign_in(api, code=card.issued.code))
    assert vouched(api, name="Annie").player["name"] == "Ann Lee"
    replace_cards([member], by=None)
    assert vouched(api).id != member.pk


def test_with_sign_up_off_only_those_vouched_for_join_and_under_their_own_names(api, player, otter):
    admin = signed_in("the administrator", is_staff=True, is_superuser=True)
    assert "The invitation" not in admin.send("members/", joining="closed", reading="members")
    admin.send("sign-in/", sign_in_url="https://example.org/play")
    assert api.get("/league")["sign_in_url"] == "https://example.org/play"
    anna, account = vouched(api), {"name": "Boris", "password": PASSWORD}
    refusals = [
        api.post("/players", expect=403),
        api.post("/players", account | {"invite": change_league().invitation}, expect=403),
        player.patch("/me", account, expect=403),
        anna.patch("/me", {"name": "Boris"}, expect=403),
        anna.patch("/me", {"password": PASSWORD}, expect=403),
    ]
    assert {each["code"] for each in refusals} == {"sign_up_closed"}
    sign_in(api, name="otter", password=PASSWORD).get("/standings")
    assert "host: 7" in admin.read(f"players/{anna.id}/")


def test_the_sign_in_page_cannot_be_a_script(api):
    admin = signed_in("the administrator", is_staff=True, is_superuser=True)
    assert "valid URL" in admin.send("sign-in/", sign_in_url="javascript://example.org/%0aalert(1)")
    assert api.get("/league")["sign_in_url"] is None

"""Signing in, and giving out the roles."""

import pytest
from django.contrib.auth.models import Group

from common.problems import TooFast
from common.throttling import WRONG_PASSWORDS, counters
from players import registration
from players.models import Player
from players.registration import create_guest
from tests.staff.helpers import AdminClient

pytestmark = pytest.mark.django_db

PASSWORD = "correct horse battery"


@pytest.fixture(autouse=True)
def _fresh_limits(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # for speed
    counters().use(lambda storage: storage.reset())


def sign_in(name, password, **request):
    return AdminClient().post("/admin/login/", {"username": name, "password": password}, **request)


def test_the_two_roles_are_ready_made():
    groups = Group.objects.values_list("name", "permissions__codename")
    assert sorted(groups) == [("Curators", "curate"), ("Moderators", "moderate")]


def test_guessing_is_cut_off_and_an_empty_password_does_not_reset_the_count():
    Player.objects.create_superuser("boss", PASSWORD)
    for _ in range(WRONG_PASSWORDS.rate.amount):
        assert sign_in("boss", "wrong").status_code == 200
    sign_in("boss", "")

    refusal = sign_in("BOSS", PASSWORD)
    assert (refusal.status_code, int(refusal["Retry-After"]) > 0) == (429, True)
    assert b"Too many wrong passwords" in refusal.content
    with pytest.raises(TooFast):  # the API's sign-in
        registration.sign_in("boss", PASSWORD, "127.0.0.1")
    assert sign_in("boss", PASSWORD, REMOTE_ADDR="192.0.2.1")["Location"] == "/admin/"


def test_a_player_cannot_sign_in():
    registration.register("a player", PASSWORD)
    assert b"for a staff account" in sign_in("a player", PASSWORD).content


def test_an_administrator_makes_changes_and_removes_staff(administrator):
    page = administrator.send("team/", name="newcomer", password=PASSWORD, roles=["curator"])
    assert "newcomer Curator" in page
    assert sign_in("newcomer", PASSWORD).status_code == 302
    client = AdminClient(Player.objects.get(name="newcomer"))
    client.read("pool/")

    administrator.send("team/", name="Newcomer", roles=["moderator"])
    assert "Tick at least one role." in administrator.send("team/", name="newcomer")
    client.read("pool/")
    page = administrator.open_form("team/", "Remove curator")(drop="curator")
    assert "newcomer is no longer a curator." in page
    client.read("pool/", 403)
    client.read("queue/")
    page = administrator.open_form("team/", "Remove moderator")(drop="moderator")
    assert "newcomer is off the staff." in page
    client.read("queue/", 302)
    assert "the administrator Taken off the staff newcomer" in administrator.read("log/")


def test_no_account_is_made_without_a_role(administrator):
    assert "Tick at least one" in administrator.send("team/", name="newcomer", password=PASSWORD)
    assert not Player.objects.filter(name="newcomer").exists()


def test_staff_may_have_a_reserved_name(administrator):
    page = administrator.send("team/", name="Moderator", password=PASSWORD, roles=["moderator"])
    assert "The roles of Moderator are saved." in page


def test_who_cannot_be_given_a_role(administrator):
    def give(name, **more):
        return administrator.send("team/", name=name, roles=["curator"], **more)

    assert "No account is named" in give("nobody")
    assert "must register" in give(create_guest().name)
    assert "has every role" in give("the administrator")
    assert "name is taken" in give("the administrator", password=PASSWORD)
    assert "too short" in give("newcomer", password="short")
    assert list(Player.objects.filter(is_staff=True)) == [administrator.player]

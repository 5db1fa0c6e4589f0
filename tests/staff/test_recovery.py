"""An administrator who forgets their password needs no shell."""

import io

import pytest
from django.core.management import call_command

from players.codes import find_code, issue_code
from players.models import Player
from staff.organising.setup import issue_setup_code
from tests.staff.helpers import AdminClient
from tests.staff.test_members import HERE, assert_stored_nowhere, codes_in
from tests.staff.test_setup import ANSWERS

pytestmark = pytest.mark.django_db
NEW = "another long secret"


def test_set_up_gives_a_code_that_the_admins_sign_in_takes():
    first = AdminClient()
    [code] = codes_in(first.send("setup/", code=issue_setup_code(), **ANSWERS))
    assert not codes_in(first.read("next-steps/"))
    assert_stored_nowhere([code], first)

    second = AdminClient()
    assert 'href="/admin/recover/"' in second.get("/admin/login/").text
    assert "too short" in second.send("recover/", code=code, password="short")
    [renewed] = codes_in(second.send("recover/", code=code, password=NEW))
    second.read("members/")
    first.read("members/", 302)
    assert Player.objects.get(is_superuser=True).check_password(NEW)
    assert "has been used" in AdminClient().send("recover/", code=code, password=NEW)

    change = {"old_password": NEW, "new_password1": NEW * 2, "new_password2": NEW * 2}
    [last] = codes_in(second.send("password_change/", **change))
    assert last != renewed
    assert find_code(last, HERE).player.is_superuser


def test_a_players_code_opens_nothing_and_is_not_spent():
    code = issue_code(Player.objects.create_user("Ann"), "recovery").code
    assert "a player's code" in AdminClient().send("recover/", code=code, password=NEW)
    assert find_code(code, HERE)


def test_the_command_prints_a_code_in_place_of_the_one_that_it_cancels(monkeypatch):
    boss = Player.objects.create_superuser("Boss")
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
    call_command("changepassword", "Boss", stdout=(output := io.StringIO()))
    [code] = codes_in(output.getvalue())
    assert find_code(code, HERE).player == boss

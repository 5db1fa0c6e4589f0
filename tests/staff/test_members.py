"""Invitations, rosters and reset links."""

import re

import pytest
from django.apps import apps
from django.core import serializers

from common.problems import Forbidden, Unauthorized
from players import codes as sign_in_codes
from players.membership import require_invitation
from players.models import Player, SignInCode
from staff.team import set_roles
from tests.staff.tables import Preview

pytestmark = pytest.mark.django_db

HERE = "127.0.0.1"


def redeem_code(typed, address, password=None):
    code = sign_in_codes.find_code(typed, address)
    sign_in_codes.redeem_code(code, password)
    return code.player


def codes_in(page):
    return re.findall(r"\b[0-9A-Z]{4}(?:-[0-9A-Z]{4}){2,}\b", page)


def assert_stored_nowhere(codes, client):
    rows = (row for model in apps.get_models() for row in model._base_manager.all())
    stored = serializers.serialize("json", rows) + repr(dict(client.session))
    assert codes
    assert not [code for code in codes if code in stored or code.replace("-", "") in stored]


def test_an_invitation_is_shown_printed_and_replaced(administrator):
    assert not codes_in(administrator.read("members/"))
    administrator.read("members/invitation/", 409)
    save = administrator.open_form("members/", "Save")
    assert "must be by invitation" in save(joining="open", reading="members")
    [old] = codes_in(save(joining="invitation", reading="members"))
    assert codes_in(administrator.read("members/invitation/")) == [old]
    require_invitation(old, HERE)

    replace = administrator.open_form("members/", "Replace it")
    [new] = codes_in(replace(replace=""))
    assert codes_in(replace(replace="")) == [new]
    require_invitation(new, HERE)
    with pytest.raises(Forbidden):
        require_invitation(old, HERE)
    log = administrator.read("log/")
    assert "Replaced the invitation" in log
    assert new.replace("-", "") not in log.replace("-", "")


def test_a_roster_makes_guests_once_and_stores_no_code(administrator):
    confirm = Preview(administrator, "First name,Last name\nAnn,O'Lee\n<b>Bo</b>,Ray\n").sender()
    assert not Player.objects.filter(is_guest=True).exists()
    codes = codes_in(confirm())
    again = confirm()
    assert "shown only once" in again
    assert not codes_in(again)
    assert_stored_nowhere(codes, administrator)
    members = [redeem_code(code, HERE) for code in codes]
    assert [each.name for each in members] == ["Ann O'Lee", "<b>Bo</b> Ray"]
    assert all(each.is_guest for each in members)


def test_a_reset_link_is_shown_once_and_logged(moderator):
    player = Player.objects.create_user("Ann")
    assert "Reset link" in moderator.read(f"players/{player.pk}/")
    send = moderator.open_form(f"players/{player.pk}/reset/", "Make the link")
    [code] = codes_in(send(reason="Lost her phone"))
    again = send(reason="Lost her phone")
    assert again.count("Made a reset link") == 1
    assert not codes_in(again)
    assert_stored_nowhere([code], moderator)
    assert redeem_code(code, HERE, "correct horse battery") == player


@pytest.mark.parametrize("kind", ["curator", "dormant curator", "dormant superuser"])
def test_only_an_administrator_resets_an_account_with_powers(
    kind, moderator, administrator, signed_in
):
    if "curator" in kind:
        player = signed_in("Ann", "curator").player
    else:
        player = Player.objects.create_user("Ann", is_superuser=True)
    Player.objects.filter(pk=player.pk).update(is_staff="dormant" not in kind)
    moderator.send(f"players/{player.pk}/reset/", 403, reason="A test")
    assert not SignInCode.objects.exists()
    assert codes_in(administrator.send(f"players/{player.pk}/reset/", reason="A test"))


def test_a_kept_reset_link_does_not_lead_to_a_later_role(moderator):
    player = Player.objects.create_user("Ann")
    [code] = codes_in(moderator.send(f"players/{player.pk}/reset/", reason="A test"))
    set_roles("Ann", ["curator"], None)
    with pytest.raises(Unauthorized):
        redeem_code(code, HERE)

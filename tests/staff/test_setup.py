"""The set-up link and its page."""

import io
import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from games.schedule import running_rulesets
from league.settings import current
from players.models import Player
from staff.models import SetupLink
from staff.organising.setup import issue_setup_code
from tests.staff.helpers import ROW, AdminClient
from tests.support.league import add_results, in_parallel, make_challenge

pytestmark = pytest.mark.django_db

PASSWORD = "correct horse battery"
ANSWERS = {
    **{"account": "Olga", "password": PASSWORD, "password_again": PASSWORD, "name": "Owls"},
    **{"running": ROW, "joining": "invitation", "reading": "members"},
}


def printed(*arguments):
    call_command("setup_link", *arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def test_the_link_sets_up_the_league_and_signs_in():
    link = printed("--address", "https://example.org/")
    [code] = re.findall(r"https://example.org/admin/setup/#(\w+)", link)
    assert code not in str(SetupLink.objects.values().get())
    assert "Send or print the invitation" in AdminClient().send("setup/", code=code, **ANSWERS)
    assert Player.objects.get(is_superuser=True).check_password(PASSWORD)
    assert (current().name, current().is_members_only) == ("Owls", True)
    assert [each.id for each in running_rulesets()] == [ROW]
    assert printed("--if-needed") == ""
    with pytest.raises(CommandError, match="has a staff account"):
        printed()


def ticked_games():
    boxes = AdminClient().get("/admin/setup/").context["form"]["running"]
    return [box.data["value"] for box in boxes if box.data["selected"]]


def test_a_league_that_has_been_playing_without_staff_keeps_its_games(clock):
    add_results(make_challenge(), [50])
    clock.shift(timedelta(days=1))
    issue_setup_code()
    assert ticked_games() == [each.id for each in running_rulesets()]
    assert len(ticked_games()) == 7


def test_two_games_are_ticked_and_any_can_be_chosen():
    code, visitor = issue_setup_code(), AdminClient()
    assert ticked_games() == ["accordion", ROW]
    visitor.send("setup/", code=code, **ANSWERS | {"running": "golf"})
    assert [each.id for each in running_rulesets()] == ["golf"]


@pytest.mark.parametrize("fate", ["wrong", "replaced", "expired", "staff made", "never made"])
def test_a_dead_link_makes_no_account(fate, clock):
    code = "" if fate == "never made" else issue_setup_code()
    match fate:
        case "wrong":
            code = "B" * len(code)
        case "replaced":
            issue_setup_code()
        case "expired":
            clock.shift(timedelta(hours=24, seconds=1))
        case "staff made":
            Player.objects.create_superuser("Boss")
    page = AdminClient().send("setup/", code=code, **ANSWERS)
    assert ("Log in" if "made" in fate else "wrong, used or out of date") in page
    assert not Player.objects.filter(name="Olga").exists()


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"password": "short", "password_again": "short"}, "too short"),
        ({"password_again": "another"}, "passwords differ"),
        ({"joining": "open"}, "must be by invitation"),
        ({"running": []}, "at least one game"),
    ],
)
def test_a_refusal_leaves_the_link_unused(slip, cause):
    code = issue_setup_code()
    assert cause in AdminClient().send("setup/", code=code, **ANSWERS | slip)
    assert not Player.objects.filter(name="Olga").exists()
    assert "is ready" in AdminClient().send("setup/", code=code, **ANSWERS)


@pytest.mark.django_db(transaction=True)
def test_a_link_that_is_raced_works_once():
    code = issue_setup_code()

    def sender(account):
        return lambda: AdminClient().send("setup/", code=code, **ANSWERS | {"account": account})

    pages = in_parallel(sender("Olga"), sender("Oleg"))
    assert sum("is ready" in page for page in pages) == 1
    assert Player.objects.filter(is_staff=True).count() == 1

import pytest
from django.utils import timezone

from clients.terminal.server import Server
from clients.terminal.tokens import save_token
from league.settings import change_league
from players.codes import issue_code
from players.models import Player
from players.registration import register
from tests.support.events import make_event

pytestmark = pytest.mark.django_db
INVITE = "ABCD2345EFGH"


@pytest.fixture
def play(menu):
    """The menu, in a league for members."""
    change_league(name="Club", joining="invitation", reading="members", invitation=INVITE)
    return menu


def test_an_outsider_is_told_and_joins_by_invitation(play):
    assert "Club is for its members only." in play()
    output = play("join wrong", "Newt", "join abcd 2345 efgh", "admin", "Newt")
    assert "This invitation is wrong" in output
    assert "Club. You are Newt." in output
    assert "members only" not in play()


def test_a_league_with_no_sign_up_asks_for_a_code(play):
    change_league(joining="closed", reading="public")
    assert "get a code on your account page" in play()
    code = issue_code(register("Otter", "a long secret"), "device").code
    assert "You are Otter." in play(f"signin {code}")


def test_a_code_signs_in_only_once_confirmed(api, play):
    wren = api.post("/players", {"name": "Wren", "guest": True, "invite": INVITE})
    server = Server("http://testserver")
    server.token = wren["token"]
    code = server.post("/me/codes")
    assert "You are Newt." in play("Newt", link=f"http://testserver/welcome#{INVITE}")
    assert "You are Wren." not in play("n", link=code["url"])
    assert "You are Wren." in play(f"signin {code['code']}", "y")


def test_a_recovery_code_asks_for_a_password_and_is_replaced(api, play):
    otter = register("Otter", "a forgotten password")
    code = issue_code(otter, "recovery").code
    output = play(f"signin {code}", "another long secret")
    assert "You are Otter." in output
    assert "your new recovery code" in output
    api.post("/tokens", {"name": "Otter", "password": "another long secret"}, expect=201)


@pytest.mark.parametrize("how", ["banned", "left"])
def test_someone_else_can_sign_in_after_a_member_is_shut_out(play, how):
    play(f"join {INVITE}", "Newt")
    Player.objects.update(**{"is_banned": True} if how == "banned" else {"left_at": timezone.now()})
    register("Otter", "a long secret")
    assert "Newt can no longer play here." in play()
    assert "You are Otter." in play("signin", "Otter", "a long secret")


@pytest.mark.parametrize(
    ("is_named", "by_code", "passes_on"),
    [(False, False, True), (False, True, True), (True, False, True), (True, True, False)],
)
def test_a_guest_who_signs_in_goes_on_hosting(api, menu, is_named, by_code, passes_on):
    guest, otter = api.guest(), register("Otter", "a long secret")
    if is_named:
        guest.call("PATCH", "/me", {"name": "Wren", "guest": True})
    make_event(guest)
    save_token("http://testserver", guest.player["token"])
    code = issue_code(otter, "device").code
    typed = [f"signin {code}", "y"] if by_code else ["signin", "Otter", "a long secret"]
    assert "You are Otter." in menu(*typed)
    assert otter.events_hosted.exists() == passes_on


def test_an_account_is_not_asked_to_register_again(menu):
    output = menu("register", "Otter", "a long secret", "register", "quit", "quit")
    assert "You have an account already." in output
    assert output.count("Password:") == 1

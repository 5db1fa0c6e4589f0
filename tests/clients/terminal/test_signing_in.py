import io

import httpx
import pytest
from rich.console import Console

from clients.terminal.menu import run_menu
from clients.terminal.server import Server
from league.settings import change_league
from players.codes import issue_code
from players.registration import register

pytestmark = pytest.mark.django_db
INVITE = "ABCD2345EFGH"


@pytest.fixture
def play(api, monkeypatch, tmp_path):
    """Runs the menu on some typed lines, in a league for members, and gives what it printed."""
    change_league(name="Club", joining="invitation", reading="members", invitation=INVITE)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(httpx, "Client", lambda **_: api.http)  # the service, in this process

    def run(*typed, link=None):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join([*typed, "quit\n"])))
        console = Console(file=io.StringIO(), width=200)
        run_menu(Server("http://testserver"), console, link)
        return console.file.getvalue()

    return run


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

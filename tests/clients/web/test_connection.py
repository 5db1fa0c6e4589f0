"""What the player sees, and what is stored, when the connection or the sign-in fails."""

import json
import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.clients.web.network import Network
from tests.clients.web.support import PASSWORD

pytestmark = pytest.mark.e2e

NEW_PASSWORD = "another long phrase"


@pytest.fixture
def line(visitor, league):
    """The visitor sits down to today's All in a Row. This is a line that wins it."""
    visitor.open(f"/play/{league.today}-all-in-a-row")
    return league.lines["all-in-a-row"]


@pytest.fixture
def network(visitor):
    return Network(visitor)


@pytest.fixture
def member(anonymous):
    return anonymous.register(new_name(), PASSWORD)


def new_name():
    return f"Player {uuid4().hex[:12]}"


def sees_result(visitor, score):
    expect(visitor.page.locator(".big-score b")).to_have_text(str(score))


@pytest.mark.parametrize("tool", ["Undo", "Restart"])
def test_an_undo_that_cannot_be_drawn_offline_is_refused(visitor, line, network, tool):
    visitor.api.play(visitor.game(), line[:20])
    visitor.page.reload()
    visitor.wait_for_version(20)
    network.fail("offline")
    for _ in range(3):
        visitor.press(tool)
        visitor.sees_message("Not done")
    visitor.confirm("Finish")
    visitor.sees_message("Finishing with a score of 32")
    network.mend()
    sees_result(visitor, 32)


def test_offline_undos_are_drawn_where_the_positions_are_known(visitor, line, network):
    for move in line[:5]:
        visitor.play(move)
    visitor.wait_for_version(5)
    network.fail("offline")
    for tool, score in [("Undo", 48), ("Undo", 49), ("Undo", 50), ("Redo", 49)]:
        visitor.press(tool)
        visitor.sees_score(score)
    visitor.press("Finish")
    visitor.page.get_by_label("The present position: 49").check()
    visitor.press("Finish")
    visitor.sees_message("Finishing with a score of 49")
    network.mend()
    sees_result(visitor, 49)


def test_a_game_that_changes_under_the_question_is_not_finished(visitor, line):
    first = visitor.page
    visitor.press("Finish")
    visitor.page = visitor.context.new_page()
    visitor.open(first.url)
    visitor.play(line[0])
    visitor.page = first
    visitor.wait_for_version(1)
    visitor.press("Finish")
    visitor.sees_message("the game has changed")
    assert not visitor.game()["finished"]


@pytest.mark.parametrize("fault", ["offline", "hang"])
def test_five_taps_on_the_stock_deal_the_one_card_shown(visitor, network, fault):
    visitor.open("/practice/accordion-dealt/1")
    network.fail(fault)
    for _ in range(5):
        visitor.tap("deal")
    visitor.sees_message("Not done")
    expect(visitor.card("stock")).to_have_attribute("data-count", "50")
    network.mend()
    visitor.wait_for_version(1)
    assert visitor.game()["moves"] == ["deal"]


def test_a_move_shows_before_its_reply_and_the_next_tap_is_marked(visitor, line, network):
    visitor.page.clock.install(time=0)
    visitor.page.clock.pause_at(60_000)  # so that the reply is not late, however slow this test is
    network.fail("hang")
    for move in line[:2]:
        visitor.card(move).press("Enter")
    visitor.sees_score(51)
    expect(visitor.card(line[1])).to_have_class(re.compile("waiting"))
    assert visitor.game()["moves"] == []
    network.mend()
    visitor.wait_for_version(2)
    assert visitor.game()["moves"] == line[:2]


@pytest.mark.parametrize(
    ("fault", "message"),
    [("offline", "You are offline"), ("502", "not answering"), ("hang", "not answering")],
)
def test_a_delayed_move_is_kept_and_the_table_says_so(visitor, line, network, fault, message):
    network.fail(fault)
    visitor.tap(line[0])
    visitor.sees_message(message)
    expect(visitor.page.locator("#offline")).to_contain_text(message)
    visitor.tap(line[1])
    visitor.sees_message("Not done")
    visitor.sees_score(51)

    network.mend()
    visitor.wait_for_version(1)
    assert visitor.game()["moves"] == line[:1]
    expect(visitor.page.locator("#offline")).to_be_empty()


@pytest.mark.parametrize("reloads", [False, True])
def test_unsent_steps_are_sent_from_another_page(visitor, line, network, reloads):
    game = visitor.game()
    network.fail("lost request")
    visitor.tap(line[0])
    visitor.confirm("Finish")
    visitor.sees_message("Finishing with a score of 51")
    visitor.follow("Back")
    if reloads:
        visitor.open("/rules")
    network.mend()
    visitor.sees("Your game has been sent, with a score of 51.")
    game = visitor.api.get(f"/attempts/{game['id']}")
    assert (game["moves"], game["finished"]) == (line[:1], True)


@pytest.mark.parametrize(("step", "played"), [("move", 3), ("undo", 2), ("finish", 2)])
def test_a_queue_saved_by_1_0_0_replays_only_what_was_drawn(visitor, line, step, played):
    game = visitor.api.play(visitor.game(), line[:2])
    saved = {
        "version": 2,
        "step": line[2] if step == "move" else step,
        "queue": [{"type": "tap", "key": line[3]}, {"type": "undo"}, {"type": "finish"}],
        "line": line[:4],
    }
    item = [f"patience.game.{game['id']}", json.dumps(saved)]
    visitor.open("/rules")
    visitor.page.evaluate("item => localStorage.setItem(...item)", item)
    visitor.open(f"/game/{game['id']}")
    visitor.wait_for_version(played)
    visitor.press("Redo")
    visitor.wait_for_version(played + 1)
    assert visitor.game()["moves"] == line[: played + 1]


def sign_out_elsewhere(visitor, member):
    visitor.excuse("401")
    member.delete("/me/tokens/current")


def test_a_revoked_token_never_leads_to_a_guest_unasked(arrive, member, league):
    owner = member.guest()
    invite = owner.post("/groups", {"name": "Chess club"})["invite"]
    visitor = arrive(member)
    banner = visitor.page.locator("#signed-out")
    sign_out_elsewhere(visitor, member)

    for address in [f"/play/{league.today}-accordion", "/", "/practice/accordion/1"]:
        visitor.open(address)
        expect(banner).to_contain_text("You have been signed out")
        expect(banner.get_by_role("button", name="Sign in")).to_be_visible()
    visitor.open(f"/join#{invite}")
    visitor.press("Join the group")
    visitor.sees("or choose to play as a guest")
    visitor.open("/groups")
    visitor.submit("Create", {"Group name": "Mine"})
    visitor.sees("or choose to play as a guest")
    assert visitor.api.player is None

    visitor.open("/practice/accordion/1")
    visitor.press("Play as a guest")
    visitor.wait_for_version(0)
    assert visitor.api.player["guest"]
    expect(banner).to_have_count(0)


def test_a_move_made_while_signed_out_is_sent_after_signing_in(arrive, member):
    visitor = arrive(member)
    visitor.open("/practice/all-in-a-row/1")
    expect(visitor.page.locator(".par dd")).to_have_text("46")  # so the move is the next request
    sign_out_elsewhere(visitor, member)
    visitor.play("6C")
    visitor.page.locator("#signed-out").get_by_role("button", name="Sign in").click()
    visitor.submit("Sign in", {"Name": member.player["name"], "Password": PASSWORD})
    visitor.wait_for_version(1)
    expect(visitor.page.locator("#signed-out")).to_have_count(0)
    assert visitor.game()["moves"] == ["6C"]


@pytest.mark.parametrize(
    ("address", "action", "fields", "route"),
    [
        ("/groups", "Create", {"Group name": "Chess club"}, "/groups"),
        ("/practice", "Deal", {}, "/attempts"),
    ],
)
def test_pressing_again_after_a_lost_reply_creates_one(visitor, address, action, fields, route):
    visitor.context.add_init_script("delete Crypto.prototype.randomUUID")  # as on plain HTTP
    network = Network(visitor, f"**/api/v1{route}")
    for created in (1, 2):
        visitor.open(address)
        network.fail_once("lost reply")
        visitor.submit(action, fields)
        visitor.sees(re.compile("The league cannot be reached|The connection is back"))
        visitor.submit(action, fields)
        expect(visitor.page).not_to_have_url(address)
        assert len(visitor.api.get(route)["results"]) == created


@pytest.mark.parametrize("is_guest", [True, False])
def test_taking_a_name_succeeds_despite_a_lost_reply(arrive, member, is_guest):
    visitor, name = arrive(member.guest() if is_guest else None), new_name()
    visitor.open("/account")
    Network(visitor, re.compile("/api/v1/(me|players)$")).fail_once("lost reply")
    action = "Take a name" if is_guest else "Create an account"
    visitor.submit(action, {"Name": name, "Password": PASSWORD})
    visitor.sees("Signed in as")
    assert visitor.api.get("/me")["name"] == name


@pytest.mark.parametrize("fault", ["lost request", "lost reply"])
def test_a_password_change_is_reported_as_it_went(arrive, member, fault):
    visitor = arrive(member)
    visitor.excuse("403")
    visitor.open("/account")
    network = Network(visitor, "**/api/v1/me")
    network.fail(fault)
    fields = {"Current password": PASSWORD, "New password": NEW_PASSWORD}
    visitor.submit("Change password", fields)
    visitor.sees("The league cannot be reached")
    network.mend()
    visitor.submit("Change password", fields)
    visitor.sees("Saved")
    member.post("/tokens", {"name": member.player["name"], "password": NEW_PASSWORD}, expect=201)

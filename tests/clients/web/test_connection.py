"""What the player sees, and what is stored, when the connection or the sign-in fails."""

import json
import re
from itertools import pairwise
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.clients.web.network import Network
from tests.clients.web.support import PASSWORD
from tests.support.servers import wait_for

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


@pytest.mark.parametrize(("tool", "score"), [("Undo", 33), ("Restart", 52)])
def test_moves_from_before_a_reload_are_taken_back_offline(visitor, line, network, tool, score):
    visitor.api.play(visitor.game(), line[:20])
    visitor.page.reload()
    visitor.wait_for_version(20)
    network.fail("offline")
    visitor.press(tool)
    visitor.sees_score(score)
    visitor.confirm("Finish")
    visitor.sees_message("Finishing with a score of 32")
    network.mend()
    sees_result(visitor, 32)


def test_offline_the_present_position_can_be_chosen_over_the_best(visitor, line, network):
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
    visitor.sees_message(re.compile("Wait for the card|Only the league knows this card"))
    expect(visitor.card("stock")).to_have_attribute("data-count", "50")
    network.mend()
    visitor.wait_for_version(1)
    assert visitor.game()["moves"] == ["deal"]
    expect(visitor.page.locator(".message .caution")).to_have_count(0)


def test_the_next_moves_are_marked_by_the_tap_itself(visitor, line, network):
    network.fail("hang")
    tap_and_look = """card => {
        card.click();
        return [...document.querySelectorAll(".card.movable")].map(each => each.dataset.card);
    }"""
    for move, following in pairwise(line[:30]):
        assert following in visitor.card(move).evaluate(tap_and_look)
    assert visitor.game()["moves"] == []
    network.mend()
    visitor.wait_for_version(29)
    assert visitor.game()["moves"] == line[:29]


def test_steps_are_sent_as_the_tab_closes(visitor, line):
    game, api = visitor.game(), visitor.api
    visitor.play(line[0])
    visitor.page.goto("about:blank")
    wait_for(lambda: api.get(f"/attempts/{game['id']}")["moves"] == line[:1])


@pytest.mark.parametrize(
    ("fault", "message"),
    [("offline", "You are offline"), ("502", "not answering"), ("hang", "not answering")],
)
def test_play_goes_on_through_a_fault_and_the_table_says_so(visitor, line, network, fault, message):
    network.fail(fault)
    visitor.tap(line[0])
    visitor.hide()
    visitor.sees_message(message)
    expect(visitor.page.locator("#offline")).to_contain_text(message)
    visitor.tap(line[1])
    visitor.sees_score(50)

    network.mend()
    visitor.wait_for_version(2)
    assert visitor.game()["moves"] == line[:2]
    expect(visitor.page.locator(".message .caution")).to_have_count(0)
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


@pytest.mark.parametrize("arrived", [0, 1])
def test_an_outbox_saved_by_the_last_release_is_sent(visitor, line, arrived):
    """Its first step may have arrived, with the reply lost."""
    game = visitor.api.play(visitor.game(), line[: 2 + arrived])
    view = {"moves": line[:3], "score": 49}
    steps = [line[2], line[3], "undo", "finish"]
    saved = {"player": visitor.api.id, "version": 2, "steps": steps, "view": view}
    item = [f"patience.outbox.{game['id']}", json.dumps(saved)]
    visitor.open("/rules")
    visitor.page.evaluate("item => localStorage.setItem(...item)", item)
    visitor.open("/rules")
    visitor.sees("Your game has been sent, with a score of 49.")
    game = visitor.api.get(f"/attempts/{game['id']}")
    assert (game["moves"], game["version"], game["finished"]) == (line[:3], 5, True)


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
    visitor.hide()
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
    # A face-up game would go on without the league.
    visitor.context.add_init_script("""localStorage["patience.practice"] = '"golf"'""")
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

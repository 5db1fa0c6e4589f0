"""How the table moves, sounds and fits the screen."""

import re

import pytest
from playwright.sync_api import expect

from cardrules.registry import RULESETS
from tests.clients.web.visitor import PHONE

pytestmark = pytest.mark.e2e

SPIES = """
window.noticed = { notes: 0, vibrations: 0, lifted: [] };
OscillatorNode.prototype.start = () => noticed.notes++;
OscillatorNode.prototype.stop = () => {};
navigator.vibrate = () => noticed.vibrations++;
const { animate } = Element.prototype;
Element.prototype.animate = function (...given) {
  noticed.lifted.push(this.parentElement.dataset.card);
  return animate.apply(this, given);
};
"""


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_moves_and_a_win_are_seen_and_if_asked_for_heard_and_felt(
    arrive, anonymous, league, motion
):
    player = anonymous.guest()
    line = player.get(f"/challenges/{league.closed}/solution")["moves"]
    attempt = player.post("/attempts", {"challenge": league.closed, "ply": len(line) - 2})
    visitor = arrive(player, **PHONE, reduced_motion=motion)
    page = visitor.page
    page.add_init_script(SPIES)
    visitor.open(f"/game/{attempt['id']}")
    visitor.tap(line[-2])
    visitor.press("Undo")
    lifted = [] if motion == "reduce" else [line[-2]] * 2
    page.wait_for_function("(count) => noticed.lifted.length === count", arg=len(lifted))
    assert page.evaluate("noticed") == {"notes": 0, "vibrations": 0, "lifted": lifted}

    visitor.press("How to play")
    visitor.press("Settings")
    for setting in ("Sound", "Vibration"):
        page.get_by_label(setting).check()
    page.reload()
    visitor.press("Redo")
    page.wait_for_function("() => noticed.notes === 1 && noticed.vibrations === 1")
    with page.expect_request(re.compile("victory")):
        visitor.tap(line[-1])
    wheel = page.wait_for_selector(".victory", state="attached")
    counts = "it => [it.querySelectorAll('.face').length, it.getAnimations({subtree: true}).length]"
    cards, motions = wheel.evaluate(counts)
    assert (cards, motions > 0) == (52, motion != "reduce")
    expect(page).to_have_url(re.compile("/result/"))
    assert page.evaluate("noticed.notes") == 5


def test_turning_a_phone_never_makes_the_page_wider_than_its_screen(arrive):
    screen = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2}
    visitor = arrive(**PHONE | screen, reduced_motion="no-preference")
    page = visitor.page
    visitor.open("/practice/accordion/1")
    for width, height in [(844, 390), (390, 844)]:
        page.wait_for_function("() => !document.getAnimations().length")
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function("() => !document.getAnimations().length")
        assert page.evaluate("[innerWidth, visualViewport.scale]") == [width, 1]
        for card in (page.locator(".card").first, page.locator(".card").last):
            expect(card).to_be_in_viewport(ratio=1)


def test_a_hint_at_a_dead_end_says_so(visitor):
    rules = RULESETS["all-in-a-row-line"]
    start = rules.start(rules.numbered_deck(24))
    last = next(move for move in start.legal_moves() if not start.play(move).legal_moves())
    visitor.open(f"/practice/{rules.id}/24")
    visitor.tap(last)
    visitor.press("Hint")
    visitor.sees_message("No hint: there is no move left")
    visitor.press("Undo")
    expect(visitor.page.locator(".message")).not_to_contain_text("No hint")

"""What a phone does not have to wait for, and that nothing is lost by it."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cardrules.registry import RULESETS
from tests.clients.web.visitor import PHONE

pytestmark = pytest.mark.e2e

PHONE_390 = PHONE | {"viewport": {"width": 390, "height": 844}}
IS_READ_IN_ORDER = """(tops) => {
  const cards = [...document.querySelectorAll(".card:not([inert])")];
  return `${cards.map((card) => card.dataset.card)}` === `${tops}` &&
    cards.every((card, index) => card.ariaLabel.includes(`${index + 1} of ${tops.length}`));
}"""
NOTE_NAMELESS = """
window.nameless = [];
new MutationObserver(() => {
  const cards = document.querySelectorAll(".card:not([inert], [aria-label])");
  nameless.push(...[...cards].map((card) => card.dataset.card));
}).observe(document, { childList: true, subtree: true });
"""


def test_no_card_is_ever_on_a_table_without_its_name(visitor, league):
    visitor.page.add_init_script(NOTE_NAMELESS)
    for address in (f"/replay/{league.lost_game}", "/practice/golf/1"):
        visitor.open(address)
        expect(visitor.page.locator(".card[inert], .card[aria-label]").first).to_be_visible()
        assert visitor.page.evaluate("nameless") == []
    visitor.play("deal")
    expect(visitor.card("stock")).to_have_attribute("data-count", "15")
    assert visitor.page.evaluate("nameless") == []


def test_labels_order_and_focus_follow_a_tapped_move_and_its_undo(arrive):
    rules = RULESETS["accordion"]
    start = rules.start(rules.numbered_deck(1))
    card, target = next(
        (card, target)
        for card, target in (move.split("-") for move in start.legal_moves())
        if start.tops.index(card) - start.tops.index(target) == 3
    )
    visitor = arrive(**PHONE, reduced_motion="no-preference")
    page = visitor.page
    visitor.open("/practice/accordion/1")
    visitor.tap(f"{card}-{target}")  # by mouse, since a finger leaves the focus alone
    page.wait_for_function(IS_READ_IN_ORDER, arg=list(start.play(f"{card}-{target}").tops))
    expect(visitor.card(card)).to_be_focused()
    expect(visitor.card(card)).to_have_attribute("data-count", "2")
    page.locator(".tool.undo").tap()
    page.wait_for_function(IS_READ_IN_ORDER, arg=list(start.tops))
    expect(page.locator(".move-list button")).to_have_count(len(start.legal_moves()))


def test_a_result_asks_for_nothing_that_its_device_knows(arrive, anonymous, league):
    visitor, asked = arrive(anonymous.guest(), **PHONE_390), []
    page, line = visitor.page, league.lines["all-in-a-row"]
    visitor.open("/")
    assert page.locator(".brand bdi").evaluate("(it) => it.scrollWidth <= it.clientWidth")
    page.locator(f'a[href="/play/{league.today}-all-in-a-row"]').click()
    visitor.play(line[0])
    page.on("request", lambda request: asked.append(urlsplit(request.url).path))
    visitor.confirm("Finish")
    expect(page.locator(".bar.mine")).to_be_visible()
    expect(page.locator(".viewer .card.played")).to_have_attribute("data-card", line[0])
    assert [path for path in asked if re.search("^/api/.*/(today|replay)$", path)] == []

    page.route("**/api/v1/today", lambda _: None)
    visitor.follow("Today")
    expect(page.locator('.headliner.all-in-a-row a[href^="/result/"]')).to_be_visible()


def test_today_is_drawn_while_the_cookie_is_asked_for_in_vain(arrive, anonymous):
    visitor, held, player = arrive(), [], anonymous.guest().player
    visitor.page.route("**/tokens/remembered", lambda route: held.append(route), times=1)
    visitor.open("/")
    held[0].fulfill(json={**player, "shared": False})  # too late, had the request timed out
    expect(visitor.page.locator("#masthead .player")).to_have_text(player["name"])

"""What must hold on every page: no serious barrier, and no sideways scrolling."""

from pathlib import Path

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from clients.web.urls import PAGES
from tests.clients.web.support import finish_today
from tests.clients.web.visitor import DESKTOP, PHONE

pytestmark = pytest.mark.e2e

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
SMALLEST = {**PHONE, "viewport": {"width": 320, "height": 568}}
# Within the same document, so that axe is loaded once.
TURN_TO = "to => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')) }"
# Text can also run out of a panel that hides it, or out of the fixed navigation bar.
OVERFLOWING = """() =>
    [...document.querySelectorAll("html, nav, dialog, .panel, .banner, .actions")]
    .filter(box => box.scrollWidth > box.clientWidth + 1)
    .map(box => `${box.localName}.${box.className}: ${box.scrollWidth} > ${box.clientWidth}`)"""


def tour(visitor, league, player, result):
    """Open each page in turn, and give its address once all of it has appeared."""
    visitor.excuse("404")
    page = visitor.page
    group = player.post("/groups", {"name": "W" * 32})
    practice = player.post("/attempts", {"ruleset": "all-in-a-row", "number": 24})["id"]
    last_to_appear = {
        "/": ".week",
        f"/result/{result}": "main:has(.histogram) .review-chart",
        f"/replay/{league.lost_game}": ".review-chart",
        f"/solution/{league.closed}": ".card",
        "/board": ".stepper",
        f"/board/{league.closed}": ".ranking",
        "/standings?period=all": ".ranking",
        "/standings": ".stepper",
        "/archive": ".calendar",
        f"/day/{league.yesterday}": ".rows",
        "/practice": "form",
        "/practice/accordion/1": ".card",
        "/practice/accordion-dealt/1": ".card",
        "/practice/all-in-a-row-line/1": ".card",
        f"/play/{league.closed}": ".card",
        f"/game/{practice}": ".card",
        f"/game/{practice}/solution": ".card",
        "/tutorial/accordion": ".card",
        "/rules": ".keys",
        f"/players/{player.id}": ".bar-list",
        "/groups": ".rows",
        f"/groups/{group['id']}": ".rows",
        f"/join#{group['invite']}": "form",
        "/account": "form",
    }
    paths = [address.partition("?")[0].partition("#")[0] for address in last_to_appear]
    assert {resolve(path).route for path in paths} == set(PAGES)

    for address, selector in ({"/nope": ".empty"} | last_to_appear).items():
        page.evaluate(TURN_TO, address)
        visitor.wait_for_page()
        expect(page.locator(selector).first).to_be_visible()
        yield address
    for name, button in {"deletion": ".button.warning", "settings": "#open-settings"}.items():
        page.locator(button).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        yield name
        page.keyboard.press("Escape")


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: run npm ci")
@pytest.mark.parametrize(
    "looks",
    [
        {**DESKTOP, "color_scheme": "light", "locale": "en-GB"},
        {**PHONE, "color_scheme": "dark", "locale": "ru-RU"},
    ],
    ids=["desktop-light-en", "phone-dark-ru"],
)
def test_no_page_has_a_serious_barrier(arrive, league, loser, looks):
    visitor = arrive(loser, **looks)
    visitor.open("/rules")
    page = visitor.page
    page.evaluate(AXE.read_text(encoding="utf-8"))
    faults = []
    for address in tour(visitor, league, loser, league.lost_game):
        found = page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        faults += [(address, each["id"], each["nodes"][0]["html"]) for each in serious]
        faults += [(address, box) for box in page.evaluate(OVERFLOWING)]
    assert faults == []


@pytest.mark.parametrize(
    ("locale", "name"), [("en-GB", "W" * 32), ("ru-RU", "Щ" * 32)], ids=["en", "ru"]
)
def test_no_page_overflows_the_smallest_phone(arrive, anonymous, league, loser, locale, name):
    player = anonymous.register(name)
    finish_today(player, league)
    [result] = player.get(f"/players/{player.id}/results")["results"]
    visitor = arrive(player, **SMALLEST, locale=locale)
    visitor.open("/rules")
    faults = [
        (address, box)
        for address in tour(visitor, league, player, result["id"])
        for box in visitor.page.evaluate(OVERFLOWING)
    ]
    assert faults == []

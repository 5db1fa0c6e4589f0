"""What must hold on every page: no serious barrier, and no sideways scrolling."""

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from clients.web.urls import PAGES
from tests.clients.web.barriers import AXE, OVERFLOWING, barriers
from tests.clients.web.support import finish_today, host_event
from tests.clients.web.visitor import DESKTOP, PHONE, SMALLEST
from tests.support.api import Api

pytestmark = pytest.mark.e2e

# Within the same document, so that axe is loaded once.
TURN_TO = "to => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')) }"


def duel_link(player):
    result = player.finish(player.post("/attempts", {"ruleset": "all-in-a-row"}))
    return player.post("/duels", {"submission": result["id"]})


def tour(visitor, league, player, result):
    """Open each page in turn, and give its address once all of it has appeared."""
    visitor.excuse("404", "409")  # the latter while puzzles are being mined
    page = visitor.page
    group = player.post("/groups", {"name": "W" * 32})
    practice = player.post("/attempts", {"ruleset": "all-in-a-row", "number": 24})["id"]
    player.finish(player.post("/attempts", {"ruleset": "all-in-a-row", "number": 1}))
    event = host_event(player, player, name="W" * 60, group=group["id"])
    race = player.post("/races", {"ruleset": "all-in-a-row"})
    Api(player.http).guest().post("/groups/join", {"invite": group["invite"]})
    cup = player.post("/cups", {"name": "W" * 60, "group": group["id"], "first_day": league.today})
    rival = visitor.service.api().guest()
    duel = player.post("/duels/join", duel_link(rival))["match"]
    last_to_appear = {
        "/": ".week",
        f"/result/{result}": "main:has(.histogram) .review-chart",
        f"/replay/{league.lost_game}": ".review-chart",
        f"/compare/{league.lost_game}": ".review-chart",
        f"/solution/{league.closed}": ".card",
        "/board": ".stepper",
        f"/board/{league.closed}": ".ranking",
        "/standings?period=all": ".ranking",
        "/standings": ".stepper",
        "/archive": ".calendar",
        f"/day/{league.yesterday}": ".rows",
        "/practice": "form",
        "/practice/games": ".rows",
        "/puzzles": ".rows",
        "/puzzles/daily/1": ".exercise",
        "/progress": ".figures",
        "/practice/accordion/1": ".card",
        "/practice/accordion-dealt/1": ".card",
        "/practice/black-hole/1": ".card",
        "/practice/golf/1": ".card",
        "/practice/all-in-a-row-line/1": ".card",
        f"/play/{league.closed}": ".card",
        f"/game/{practice}": ".card",
        f"/game/{practice}/solution": ".card",
        "/tutorial/accordion": ".card",
        "/tutorial/golf": ".card",
        "/rules": ".keys",
        f"/players/{player.id}": ".bar-list",
        "/compete": ".race-choices",
        "/division": ".panel",
        "/divisions/1": "h1",  # test_divisions.py has a week of them
        "/groups": ".rows",
        f"/groups/{group['id']}": ".rows",
        f"/join#{group['invite']}": "form",
        "/e": "form",
        "/events": ".rows",
        "/events/new": "form",
        f"/events/{event['id']}": ".qr",
        f"/events/{event['id']}/edit": "form",
        f"/events/{event['id']}/screen": ".qr",
        f"/events/{event['id']}/sheet": ".ranking",
        f"/race/{race['id']}": ".qr",
        "/cups": ".rows",
        f"/cups/{cup['id']}": ".bracket",
        f"/cups/{cup['id']}/screen": ".bracket",
        "/certificates": "h1",
        f"/d#{duel_link(rival)['code']}": ".duel",
        "/duels": ".rows",
        f"/duels/{duel['id']}": ".duel-sides",
        "/ratings": "#ruleset",
        "/races/quick": ".race-choices",
        "/teams": ".empty",  # the shared league has none: see test_league.py
        "/seasons": "h1",
        "/seasons/season-0/sheet": ".empty",  # the shared league has none: see test_league.py
        "/welcome": ".greeting",
        "/install": ".install-steps",
        "/signin": "form",
        "/recover": "form",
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
    faults = [
        (address, fault)
        for address in tour(visitor, league, loser, league.lost_game)
        for fault in barriers(visitor.page)
    ]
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

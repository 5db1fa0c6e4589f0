"""The main journey in a second browser engine, for a visitor whose system is in dark mode."""

import json
import re

import pytest
from marionette_driver.errors import MarionetteException

from cardrules import solver
from cardrules.registry import RULESETS
from tests.support.api import Api
from tests.support.browser import firefox
from tests.support.servers import wait_for

RANKS = "ace two three four five six seven eight nine ten jack queen king"
RANK_NAMES = dict(zip("A23456789TJQK", RANKS.split(), strict=True))
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
READABLE = 4.5  # the contrast that WCAG asks of text

CARD_COLOURS = """
return [...document.querySelectorAll(".card .face")].map((face) => {
  const { color, backgroundColor } = getComputedStyle(face);
  return [color, backgroundColor];
});
"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    preferences = {
        "intl.accept_languages": "en-GB",
        "layout.css.prefers-color-scheme.content-override": 0,  # dark
        "ui.prefersReducedMotion": 1,
    }
    with firefox(tmp_path_factory.mktemp("firefox"), preferences) as launched:
        launched.set_window_rect(width=1280, height=900)
        yield launched


def once_shown(browser, xpath, action):
    """Act on an element as soon as the page has it and lets a person do so."""

    def attempt():
        element = browser.find_element("xpath", xpath)
        return element.is_displayed() and [action(element)]

    return wait_for(attempt, seconds=90, ignoring=MarionetteException, pause=0.1)[0]


def click(browser, xpath):
    once_shown(browser, xpath, lambda element: element.click())


def read(browser, xpath):
    return once_shown(browser, xpath, lambda element: element.text)


def card(name):
    rank, suit = name
    return f"//button[starts-with(@aria-label, '{RANK_NAMES[rank]} of {SUIT_NAMES[suit]}')]"


def luminance(colour):
    opaque = re.fullmatch(r"rgb\((\d+), (\d+), (\d+)\)", colour)
    assert opaque, f"{colour} lets the table show through"
    shares = (int(channel) / 255 for channel in opaque.groups())
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_a_daily_is_played_on_a_readable_dark_table_to_a_rank(browser, embedded_service):
    today = embedded_service.api().get("/calendar")["today"]
    challenge = embedded_service.api().get(f"/challenges/{today}-all-in-a-row")
    moves = list(solver.solve(RULESETS["all-in-a-row"], tuple(challenge["deck"])).line[:5])
    browser.navigate(embedded_service.url)
    click(browser, "//section[@aria-label='All in a Row']//a[normalize-space()='Play']")

    read(browser, card(moves[0]))
    assert browser.execute_script("return getComputedStyle(document.body).colorScheme") == "dark"
    faces = browser.execute_script(CARD_COLOURS)
    assert len(faces) == 52
    assert min(map(contrast, faces)) >= READABLE

    for played, move in enumerate(moves, start=1):
        click(browser, card(move))
        read(browser, f"//dt[.='Score']/following-sibling::dd[.='{52 - played}']")
    click(browser, "//button[normalize-space()='Finish']")
    click(browser, "//dialog//button[normalize-space()='Finish']")
    rank = read(browser, "//dt[starts-with(., 'Rank of')]/../dd")

    stored = browser.execute_script("return localStorage.getItem('patience.player')")
    me = Api(embedded_service.http, json.loads(stored)).board(challenge["id"])["me"]
    assert (me["score"], me["rank"]) == (47, int(rank))

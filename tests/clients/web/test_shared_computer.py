"""Three pupils from a roster take turns at one computer."""

import json

import pytest
from playwright.sync_api import expect

from tests.clients.web.network import Network
from tests.support.api import Api
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e

PRINT_CARDS = """
import json
from players.registration import create_guest
from staff.organising.cards import issue_cards

pupils = [create_guest(name, on_roster=True) for name in ("Pupil Ann", "Pupil Bo", "Pupil Cy")]
print(json.dumps([card.issued.code for card in issue_cards(pupils)]))
"""


def test_three_pupils_take_turns(visitor, anonymous, league):
    cards = json.loads(visitor.service.shell(PRINT_CARDS))
    anns, bos, cys = cards
    ann, bo, cy = (Api(anonymous.http, anonymous.post("/tokens", {"code": c})) for c in cards)
    page, line = visitor.page, league.lines["all-in-a-row"]
    daily = f"{league.today}-all-in-a-row"
    network = Network(visitor, "**/api/v1/**")
    visitor.excuse("404")

    def is_playing(name, tab=page):
        expect(tab.locator("#masthead .player")).to_have_text([name] if name else [])

    def sign_in(card, name):
        visitor.submit("Sign in", {"Sign-in code": card})
        is_playing(name)
        visitor.sees("Today’s deals")

    # Ann's last move, and her signing out, do not reach the league.
    visitor.open("/signin")
    page.get_by_label("This is a shared computer").check()
    sign_in(anns, "Pupil Ann")
    other_tab = visitor.context.new_page()
    other_tab.goto("/account")
    is_playing("Pupil Ann", other_tab)
    expect(other_tab.get_by_role("button", name="Download my data")).to_be_visible()
    for action in ("Rename", "Delete my account"):
        expect(other_tab.get_by_role("button", name=action)).to_have_count(0)
    visitor.open(f"/play/{daily}")
    anns_game = page.url
    visitor.play(line[0])
    visitor.wait_for_version(1)
    assert "pl_" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    network.fail("lost request")
    visitor.play(line[1])
    visitor.press("Sign out")
    visitor.sees("are sent when Pupil Ann next signs in here")
    visitor.press("Leave them for later")
    is_playing(None)
    is_playing(None, other_tab)
    other_tab.close()
    network.mend()

    # The cookie that was left does not bring her back, and Bo starts his own game.
    visitor.open("/signin")
    is_playing(None)
    assert len(ann.get("/me/tokens")["results"]) == 1  # this test's own
    expect(page.get_by_label("This is a shared computer")).to_be_checked()
    sign_in(bos, "Pupil Bo")
    visitor.open(anns_game)
    visitor.sees("Nothing here")
    visitor.open(f"/play/{daily}")
    visitor.wait_for_version(0)

    # Bo walks away, and Cy takes over. Then the browser closes, and its session cookies go.
    visitor.open("/signin")
    visitor.submit("Sign in", {"Sign-in code": cys})
    visitor.sees("signed in as Pupil Bo, who will need their card")
    visitor.press("Change player")
    visitor.sees("Today’s deals")
    is_playing("Pupil Cy")
    assert len(bo.get("/me/tokens")["results"]) == 1
    assert [cookie["expires"] for cookie in visitor.context.cookies()] == [-1]
    visitor.context.clear_cookies()
    visitor.open("/signin")
    is_playing(None)

    # Ann's card works again, and her move is sent.
    assert ann.start(daily)["moves"] == line[:1]
    sign_in(anns, "Pupil Ann")
    wait_for(lambda: ann.start(daily)["moves"] == line[:2])
    assert bo.start(daily)["moves"] == cy.start(daily)["moves"] == []


def test_a_page_reloaded_offline_is_its_players_again_once_the_network_returns(visitor, anonymous):
    code = anonymous.guest().post("/me/codes", {"kind": "device"})["code"]
    visitor.open("/signin")
    visitor.page.get_by_label("This is a shared computer").check()
    visitor.submit("Sign in", {"Sign-in code": code})
    visitor.sees("Today’s deals")
    network = Network(visitor, Network.WHOLE_API)
    network.fail("no league")
    visitor.open("/account")
    my_data = visitor.page.get_by_role("button", name="Download my data")
    expect(my_data).to_have_count(0)
    network.mend()
    visitor.page.evaluate("dispatchEvent(new Event('online'))")
    expect(my_data).to_be_visible()

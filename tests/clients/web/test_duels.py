"""A duel between two browsers, from its link to a rematch."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.barriers import AXE, OVERFLOWING, barriers
from tests.clients.web.visitor import SMALLEST
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e


def finish_after(visitor, moves, finish="Finish"):
    for version, move in enumerate(moves, start=1):
        visitor.play(move)
        visitor.wait_for_version(version)
    visitor.confirm(finish)


def fits(visitor):
    assert visitor.page.evaluate(OVERFLOWING) == []
    assert not AXE.exists() or barriers(visitor.page) == []


def test_a_duel_from_its_link_to_a_rematch(arrive, anonymous):
    host = arrive(anonymous.register("Duellist"), permissions=["clipboard-read", "clipboard-write"])
    host.open("/practice/all-in-a-row/24")
    finish_after(host, ["4S"])
    host.press("Share")
    text = wait_for(lambda: host.page.evaluate("navigator.clipboard.readText()"))
    *_, dare, link = text.splitlines()
    assert (dare, "#24" in text.splitlines()[0]) == ("I left 51. Your turn.", False)

    friend = arrive(**SMALLEST, locale="ru-RU")
    friend.open(link)
    friend.sees("Duellist: осталось 51. Ваш ход.")
    assert friend.api.player is None
    fits(friend)
    friend.press("Играть")
    expect(friend.card("4S")).to_be_visible()
    expect(friend.page.get_by_role("button", name="Совет")).to_have_count(0)
    finish_after(friend, ["4S", "3D"], "Завершить")
    friend.sees("Вы победили")
    friend.sees("побед 1, поражений 0")
    expect(friend.page.locator(".button.gold")).to_have_id("duel-next")
    expect(friend.page.locator(".duel + .panel").get_by_role("textbox")).to_be_visible()  # a name
    fits(friend)

    host.open("/")
    host.follow("You lost")
    host.sees("Your tally: won 0, lost 1, drawn 0")
    host.follow("Both games side by side")
    expect(host.page.locator(".sides li")).to_have_text([re.compile("51$"), re.compile("50$")])
    host.page.go_back()
    host.press("Rematch")
    rematch = host.game()
    finish_after(host, rematch["legal_moves"][:1])
    host.sees("Waiting for your rival")

    friend.open("/compete")
    friend.follow("Duellist · Ваш ход")
    fits(friend)
    friend.press("Играть")
    assert friend.game()["deck"] == rematch["deck"]
    finish_after(friend, [], "Завершить")
    friend.sees("Вы проиграли")
    host.sees("Your tally: won 1, lost 1, drawn 0")

"""What Black Hole and Golf add to the table: many short columns, and a stock beside the waste."""

import json

import pytest
from playwright.sync_api import expect

from clients.web.views import STATIC
from tests.clients.web.support import double_click
from tests.clients.web.visitor import PHONE, SMALLEST

pytestmark = pytest.mark.e2e


@pytest.mark.parametrize(("phone", "narrowest"), [(PHONE, 48), (SMALLEST, 40)], ids=["360", "320"])
def test_seventeen_fans_are_won_by_touch_without_scrolling(arrive, league, phone, narrowest):
    visitor = arrive(**phone)
    visitor.open(f"/play/{league.today}-black-hole")
    cards = visitor.page.locator(".card")
    expect(cards).to_have_count(52)
    for box in cards.evaluate_all("cards => cards.map((card) => card.getBoundingClientRect())"):
        assert box["width"] >= narrowest
        assert 0 <= box["left"] < box["right"] <= phone["viewport"]["width"]
        assert 0 <= box["top"] < box["bottom"] <= phone["viewport"]["height"]
    for move in league.lines["black-hole"]:
        visitor.play(move, by="tap")
    visitor.sees("You won!")


def test_golf_is_dealt_by_keyboard_and_read_out_until_the_stock_is_empty(visitor):
    visitor.open("/practice/golf/1")
    page = visitor.page
    expect(visitor.card("stock")).to_have_accessible_name("stock, 16 cards, can be played")
    page.keyboard.press("d")
    expect(page.locator("#announcer")).to_contain_text("Dealt: eight of hearts. Score 35.")
    visitor.card("7S").press("Enter")
    visitor.wait_for_version(2)
    page.keyboard.press("z")
    visitor.wait_for_version(3)
    page.keyboard.press("z")
    visitor.sees_message("Nothing can be undone here.")

    for version in range(4, 19):
        visitor.card("stock").press("Enter")
        visitor.wait_for_version(version)
    expect(visitor.card("stock")).to_have_count(0)
    expect(page.locator(".card:focus")).to_have_count(1)
    page.keyboard.press("d")
    visitor.sees_message("You cannot deal now.")


def test_a_double_click_on_the_stock_buries_no_card(visitor):
    visitor.open("/practice/golf/1")
    double_click(visitor.card("stock"), lambda: visitor.wait_for_version(1))
    visitor.play("7S")
    visitor.wait_for_version(2)
    assert visitor.game()["moves"] == ["deal", "7S"]


@pytest.mark.parametrize("game", ["black-hole", "golf"])
def test_the_lesson_is_reached_from_today_and_won(arrive, game):
    visitor = arrive(**PHONE, locale="ru-RU")
    visitor.open("/")
    visitor.page.locator(f'a[href="/tutorial/{game}"]').tap()
    for step in json.loads((STATIC / f"web/lessons/{game}.json").read_text())["steps"]:
        visitor.tap(step["move"], by="tap")
    visitor.sees("это победа")
    expect(visitor.card("unseen")).to_have_count(0)

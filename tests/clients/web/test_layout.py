"""What must not cover, crowd or spill out of its neighbour."""

import pytest
from playwright.sync_api import expect

from tests.clients.web.visitor import PHONE

pytestmark = pytest.mark.e2e


def edges(page, selector):
    return page.locator(selector).evaluate("each => each.getBoundingClientRect().toJSON()")


def test_the_offline_notice_leaves_the_navigation_in_sight(visitor):
    page, notice = visitor.page, visitor.page.locator("#offline p")
    visitor.excuse("ERR_INTERNET_DISCONNECTED")
    visitor.open("/rules")
    page.wait_for_load_state("networkidle")  # a reply still on its way would clear the notice
    visitor.context.set_offline(True)
    assert edges(page, "#offline p")["top"] >= edges(page, "#masthead")["bottom"]
    page.locator(".keys").scroll_into_view_if_needed()
    expect(notice).to_be_in_viewport()

    visitor.context.set_offline(False)
    visitor.open("/practice/all-in-a-row/24")
    visitor.game()
    visitor.context.set_offline(True)
    visitor.sees_message("You are offline")
    expect(notice).to_be_hidden()


def test_the_periods_have_a_line_of_their_own_on_a_phone(arrive):
    visitor = arrive(**PHONE | {"viewport": {"width": 480, "height": 844}})
    visitor.open("/standings?period=year")
    assert edges(visitor.page, ".segments")["width"] == edges(visitor.page, ".page-head")["width"]


def test_the_sample_cards_lie_on_their_felt(visitor):
    visitor.open("/rules")
    visitor.press("Settings")
    card = edges(visitor.page, ".sample .fan > :first-child")
    assert card["bottom"] <= edges(visitor.page, ".sample")["bottom"]

"""What must not cover, crowd or spill out of its neighbour."""

import pytest
from playwright.sync_api import expect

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

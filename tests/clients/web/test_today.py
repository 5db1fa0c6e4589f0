"""The front page on days when something is voided or paused."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.support import rewrite_replies
from tests.support.api import Api

pytestmark = pytest.mark.e2e


def test_a_voided_result_does_not_secure_the_day(arrive, embedded_service, league):
    visitor = arrive(Api(embedded_service.http, league.voided))
    visitor.open("/")
    visitor.sees("Voided")
    expect(visitor.page.locator(".streak")).to_contain_text("Finish any of today’s deals")
    visitor.open(f"/board/{league.today}-all-in-a-row")
    expect(visitor.page.get_by_text("Play this deal")).to_have_count(0)


def test_a_voided_day_says_that_streaks_are_safe(visitor, league):
    daily, void_days = f"{league.today}-all-in-a-row", [league.yesterday, league.today]
    rewrite_replies(visitor, f"/challenges/{daily}", lambda reply: reply.update(void=True))
    rewrite_replies(visitor, "/calendar", lambda reply: reply.update(void_days=void_days))
    visitor.open("/")
    expect(visitor.page.locator(".streak")).to_contain_text("streaks are safe")
    expect(visitor.page.locator(".week").get_by_label("was called off")).to_have_count(2)
    expect(visitor.page.locator(".week").get_by_label("not played")).to_have_count(5)
    visitor.follow("Archive")
    expect(visitor.page.locator(".calendar [aria-current]")).to_have_accessible_name(
        re.compile("was called off")
    )
    visitor.open(f"/board/{daily}")
    visitor.sees("does not count. Streaks are safe.")
    expect(visitor.page.get_by_text("Play this deal")).to_have_count(0)


@pytest.mark.parametrize(
    ("running", "headings"),
    [
        (
            "accordion-strict accordion-dealt all-in-a-row all-in-a-row-line",
            ["Strict Accordion", "All in a Row", "Accordion variants", "More All in a Row"],
        ),
        ("all-in-a-row all-in-a-row-line", ["All in a Row", "More All in a Row"]),
        ("golf-relaxed", ["Relaxed Golf"]),
        ("accordion black-hole golf", ["Accordion", "Black Hole", "Golf"]),
        (
            "accordion all-in-a-row black-hole golf golf-relaxed",
            ["Accordion", "All in a Row", "Black Hole", "Golf", "More Golf"],
        ),
    ],
)
def test_any_choice_of_games_fills_every_line(visitor, running, headings):
    def pause(reply):
        reply["results"] = [each for each in reply["results"] if each["ruleset"] in running.split()]

    rewrite_replies(visitor, "/challenges", pause)
    visitor.open("/")
    expect(visitor.page.locator(".deals h2")).to_have_text(headings)
    width = visitor.page.locator(".page-head").bounding_box()["width"]
    for panels in (".headliner", ".variants"):
        boxes = [each.bounding_box() for each in visitor.page.locator(panels).all()]
        for line in {box["y"] for box in boxes}:
            assert sum(box["width"] for box in boxes if box["y"] == line) > 0.95 * width

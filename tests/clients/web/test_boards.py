"""Boards, standings and the ways to a replay, in a real browser against the real service."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.racing import stop_polling
from tests.clients.web.support import finish_today, rewrite_replies
from tests.clients.web.visitor import PHONE
from tests.support.api import Api
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e

NEXT = re.compile("^Next$")


@pytest.fixture
def tied(embedded_service, league):
    """The first and the last player on a board of two ties, each longer than a page."""
    first = Api(embedded_service.http, league.first_in_tie)
    wait_for(lambda: first.board(league.in_grace)["count"] == 52, seconds=120)
    return first, Api(embedded_service.http, league.last_in_tie)


def expect_uncovered(locator):
    """In the window, and not behind a phone's navigation bar."""
    expect(locator).to_be_in_viewport(ratio=0.99)
    box = locator.bounding_box()
    assert box["y"] + box["height"] <= locator.page.locator("nav").bounding_box()["y"]


def test_a_board_pages_filters_and_exports(arrive, league, loser):
    visitor = arrive(loser)
    page = visitor.page

    def shows(query):
        rows = loser.board(league.closed, query)["results"]
        listed = page.locator(".ranking tr:not(.pinned) .name")
        expect(listed).to_have_text([row["player"]["name"] for row in rows])

    visitor.open(f"/board/{league.closed}")
    shows("limit=25")
    visitor.follow(NEXT)
    shows(loser.board(league.closed, "limit=25")["next"].partition("?")[2])
    page.get_by_label("Around me").check()
    shows("limit=11&around=me")
    expect(page.get_by_label("Around me")).to_be_focused()
    expect(page.locator(".ranking .mine")).to_contain_text(loser.player["name"])
    assert loser.player["name"] in visitor.download("Download CSV")
    assert loser.player["name"] in visitor.download("Audit file")

    expect(page.get_by_label("Wins only")).to_have_count(0)  # nobody won
    for label, query in [("Wins only", "wins=true"), ("Bots", "board=bots")]:
        visitor.open(f"/board/{league.closed}?{query}")
        shows(f"limit=25&{query}")
        page.get_by_label(label).click()
        shows("limit=25")


def test_a_board_steps_onto_a_day_with_no_deals_and_beyond(visitor, league):
    rewrite_replies(visitor, "/calendar", lambda reply: reply.update(first_day="2020-01-01"))
    visitor.open(f"/board/{league.closed}")
    visitor.follow("Previous day")
    visitor.sees("There were no deals on this day.")
    visitor.follow("Next day")
    expect(visitor.page).to_have_url(f"/day/{league.yesterday}")


def test_standings_go_back_in_time_as_far_as_the_league_does(arrive, loser, league):
    visitor, calendar = arrive(loser), {"first_day": league.today}
    rewrite_replies(visitor, "/calendar", lambda reply: reply.update(calendar))
    visitor.open("/standings")
    expect(visitor.page.get_by_role("link", name="Earlier period")).to_have_count(0)

    calendar["first_day"] = "2020-01-01"
    visitor.open("/standings?period=all&ruleset=all-in-a-row")
    points = loser.get("/standings?period=all&ruleset=all-in-a-row")["me"]["points"]
    expect(visitor.page.locator(".ranking .mine strong")).to_have_text(str(points))
    visitor.page.get_by_label("Week").check()
    visitor.follow("Earlier period")
    earlier = loser.get("/standings")["period"]["earlier"]
    expect(visitor.page).to_have_url(re.compile(f"period={earlier}&ruleset=all-in-a-row"))


@pytest.mark.parametrize("query", ["", "wins=true", "board=bots"])
def test_a_deal_is_offered_only_to_those_yet_to_play_it(arrive, anonymous, league, query):
    player = anonymous.guest()
    visitor = arrive(player)
    address = f"/board/{league.today}-all-in-a-row?{query}"
    visitor.open(address)
    visitor.sees("Play this deal")
    finish_today(player, league)
    visitor.open(address)
    expect(visitor.page.get_by_text("Play this deal")).to_have_count(0)


def test_my_pinned_row_keeps_the_order_of_a_tie_that_spans_pages(arrive, league, tied):
    expected = [[1, 1, *[27] * 24], [1, *[27] * 25]]
    for player, ranks, place in zip(tied, expected, (0, -1), strict=True):
        visitor = arrive(player)
        visitor.open(f"/board/{league.in_grace}")
        visitor.follow(NEXT)
        expect(visitor.page.locator(".rank")).to_have_text([str(rank) for rank in ranks])
        expect(visitor.page.locator("tbody tr").nth(place)).to_contain_text(player.player["name"])


def test_a_game_links_to_its_board_until_it_can_be_replayed(visitor, league, tied, loser):
    for player, ruleset, page in [(tied[0], "Line", "/board/"), (loser, "Row", "/replay/")]:
        visitor.open(f"/players/{player.id}")
        visitor.follow(f"All in a {ruleset}")
        expect(visitor.page).to_have_url(re.compile(page))
        visitor.sees(player.player["name"])


def test_around_me_brings_my_row_into_view_on_a_phone(arrive, league, loser):
    visitor = arrive(loser, **PHONE)
    for address in [f"/board/{league.closed}", "/standings?period=all"]:
        visitor.open(address)
        visitor.page.get_by_label("Around me").check()
        expect(visitor.page.locator("tbody tr")).to_have_count(11)
        expect_uncovered(visitor.page.locator(".ranking .mine"))


def test_a_replays_buttons_open_in_view_on_a_phone(arrive, league, loser):
    visitor = arrive(loser, **PHONE)
    visitor.open(f"/solution/{league.closed}")
    expect_uncovered(visitor.page.get_by_role("button", name="Next move"))
    visitor.open(f"/replay/{league.lost_game}")
    expect(visitor.page.locator(".review-chart")).to_be_visible()
    expect_uncovered(visitor.page.get_by_role("button", name="Next move"))


@pytest.mark.parametrize("way_back", ["browser", "button"])
def test_back_from_a_replay_keeps_my_place(arrive, league, loser, way_back):
    visitor = arrive(loser, **PHONE)
    page = visitor.page
    visitor.open(f"/board/{league.closed}?around=me")
    link = page.get_by_role("link", name="Replay:").nth(3)
    link.evaluate("link => link.scrollIntoView({block: 'center'})")
    address, scroll = page.url, page.evaluate("scrollY")
    assert scroll > 0
    link.click()
    expect(page.locator(".viewer")).to_be_visible()
    if way_back == "browser":
        page.go_back()
    else:
        visitor.press("Leaderboard")
    expect(link).to_be_focused()
    assert (page.url, page.evaluate("scrollY")) == (address, scroll)


def test_back_keeps_the_length_of_a_players_history(visitor, loser):
    def lengthen(route):
        limit = int(re.search(r"limit=(\d+)", route.request.url)[1])
        route.fulfill(json={"results": only * limit, "next": route.request.url})

    only = loser.get(f"/players/{loser.id}/results")["results"]
    visitor.page.route(f"**/api/v1/players/{loser.id}/results?*", lengthen)
    visitor.open(f"/players/{loser.id}")
    visitor.press("Show more")
    expect(visitor.page.locator(".rows li")).to_have_count(30)
    expect(visitor.page.locator(".rows a").nth(15)).to_be_focused()
    visitor.follow("All in a Row")
    visitor.page.go_back()
    expect(visitor.page.locator("#rows li")).to_have_count(30)
    visitor.sees("Show more")


@pytest.mark.parametrize(
    "address", ["/board?ruleset=all-in-a-row&around=me", "/standings?around=me"]
)
def test_a_new_result_is_pushed_to_an_open_board(arrive, anonymous, league, address):
    player = anonymous.guest()
    visitor = arrive(player)
    with visitor.page.expect_websocket() as opened:
        visitor.open(address)
    stop_polling(visitor)
    finish_today(player, league)
    expect(visitor.page.locator("tr.mine")).to_be_visible(timeout=30_000)  # not the minute's redraw
    assert player.player["token"] not in opened.value.url

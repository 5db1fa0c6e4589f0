"""The front page at a glance, on a return visit, and on days when something is voided or paused."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.support import finish_today, rewrite_replies
from tests.clients.web.visitor import PHONE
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
    rewrite_replies(visitor, "/today", lambda reply: reply.update(void_days=void_days))
    visitor.open("/")
    expect(visitor.page.locator(".streak")).to_contain_text("streaks are safe")
    expect(visitor.page.locator(".week").get_by_label("was called off")).to_have_count(2)
    expect(visitor.page.locator(".week").get_by_label("not played")).to_have_count(5)
    visitor.follow("Train")
    visitor.page.get_by_label("Archive").check()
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
        dailies = reply["challenges"]
        reply["challenges"] = [each for each in dailies if each["ruleset"] in running.split()]

    rewrite_replies(visitor, "/today", pause)
    visitor.open("/")
    expect(visitor.page.locator(".deals h2")).to_have_text(headings)
    width = visitor.page.locator(".page-head").bounding_box()["width"]
    for panels in (".headliner", ".variants"):
        boxes = [each.bounding_box() for each in visitor.page.locator(panels).all()]
        for line in {box["y"] for box in boxes}:
            assert sum(box["width"] for box in boxes if box["y"] == line) > 0.95 * width


@pytest.mark.parametrize(
    ("locale", "games"),
    [("en-GB", "accordion all-in-a-row"), ("ru-RU", "accordion all-in-a-row black-hole golf")],
)
def test_a_phones_first_screen_has_all_that_matters(arrive, anonymous, league, locale, games):
    def keep_games(reply):
        dailies = reply["challenges"]
        reply["challenges"] = [each for each in dailies if each["ruleset"] in games.split()]

    player, friend = anonymous.guest(), anonymous.guest()
    friend.post("/groups/join", {"invite": player.post("/groups", {"name": "Ours"})["invite"]})
    finish_today(friend, league, moves=50)
    finish_today(player, league)
    practice = player.post("/attempts", {"ruleset": "all-in-a-row", "number": 24})
    player.play(practice, practice["legal_moves"][:1])
    visitor = arrive(player, **PHONE | {"viewport": {"width": 390, "height": 844}}, locale=locale)
    page, asked = visitor.page, []
    rewrite_replies(visitor, "/today", keep_games)
    page.on("request", lambda request: asked.append(request.url))
    visitor.open("/")
    expect(page.locator(".people .name")).to_have_text([friend.player["name"]])
    expect(page.locator(".headliner")).to_have_count(len(games.split()))
    for part in (".streak", f'a[href="/game/{practice["id"]}"]', ".deals", ".people"):
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= page.locator("nav").bounding_box()["y"], part
    paths = {url.partition("/api/v1")[2] for url in asked}
    assert paths <= {"", "/today", "/me", "/tokens/remembered"}


def test_a_return_visit_shows_only_this_players_copy_of_this_day(arrive, anonymous, league):
    player = anonymous.register("web_returner")
    finish_today(player, league)
    visitor = arrive(player)
    page, held = visitor.page, []
    visitor.excuse("ERR_FAILED")
    visitor.open("/")
    page.route("**/api/v1/today", lambda route: held.append(route))

    def return_after(change):
        page.evaluate(f"""() => {{
            const seen = JSON.parse(localStorage["patience.today"]);
            {change};
            localStorage["patience.today"] = JSON.stringify(seen);
        }}""")
        held.clear()
        page.reload()
        while not held:
            page.wait_for_timeout(20)

    return_after("seen.today.streak = 41")
    visitor.sees("41-day streak")
    held[0].continue_()
    visitor.sees(re.compile("^1-day streak"))

    ended = "seen.today.challenges[0].ends_at = '2001-01-01T00:00:00Z'"
    return_after("seen.player += 1")
    expect(page.locator(".headliner")).to_have_count(0)
    held[0].continue_()
    visitor.sees("1-day streak")
    return_after(ended)
    expect(page.locator(".headliner")).to_have_count(0)
    held[0].abort()
    visitor.sees("These are from an earlier day")
    expect(page.get_by_text("Today’s deals")).to_have_count(0)

    page.unroute("**/api/v1/today")
    visitor.follow("Account")
    visitor.press("Sign out")
    visitor.sees("Start a streak")
    assert page.evaluate("JSON.parse(localStorage['patience.today']).player") is None


def test_a_guests_first_result_asks_for_a_name_and_offers_one_step(arrive, anonymous, league):
    player = anonymous.guest()
    finish_today(player, league)
    [result] = player.get("/today")["results"]
    visitor = arrive(player, **PHONE)
    visitor.open(f"/result/{result['id']}")
    step = visitor.page.locator("main .gold")
    expect(step).to_have_attribute("href", f"/play/{league.today}-accordion")
    visitor.submit("Save my name", {"Your name": "First-timer"})
    expect(visitor.page.get_by_label("Your name")).to_have_count(0)
    assert player.get("/me")["name"] == "First-timer"


def test_a_groups_board_opens_on_all_games_without_idle_filters(arrive, anonymous, league):
    player = anonymous.guest()
    group = player.post("/groups", {"name": "Ours"})
    finish_today(player, league)
    visitor = arrive(player)
    visitor.open("/compete")
    visitor.follow("Ours")
    visitor.follow("Today’s board")
    address = visitor.page.url
    expect(visitor.page.get_by_label("Game", exact=True)).to_have_value("")
    expect(visitor.page.locator("tr.mine")).to_be_visible()
    expect(visitor.page.get_by_label("Around me")).to_have_count(0)
    visitor.open(f"/board?group={group['id']}")
    assert set(re.split("[?&]", visitor.page.url)) == set(re.split("[?&]", address))
    visitor.open(f"/board/{league.today}-all-in-a-row?group={group['id']}")
    expect(visitor.page.get_by_label("Wins only")).to_have_count(0)

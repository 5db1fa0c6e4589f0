"""Everything around the table, in a real browser against the real service."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.web.support import finish_today, rewrite_replies

pytestmark = pytest.mark.e2e

FIRST_LOAD_BYTES = 150_000


def names_on_board(visitor):
    return visitor.page.locator(".ranking .name")


def test_a_hostile_name_stays_text(arrive, anonymous, league):
    name = "<img src=web onerror=alert(7)>"
    player = anonymous.register(name)
    group = player.post("/groups", {"name": name})["id"]
    player.post("/me/tokens", {"label": name})
    finish_today(player, league)
    visitor = arrive(player)
    boards = [f"/board/{league.today}-all-in-a-row?group={group}", f"/standings?group={group}"]
    for address in [*boards, f"/players/{player.id}", "/groups", f"/groups/{group}", "/account"]:
        visitor.open(address)
        expect(visitor.page.locator("main bdi").first).to_have_text(name)
        expect(visitor.page.locator("main img")).to_have_count(0)


def test_a_group_from_its_founding_to_its_end(arrive, league):
    owner, friend = arrive(), arrive()
    friend.excuse("404")
    owner.open("/groups")
    owner.submit("Create", {"Group name": "Lunch table"})
    link = owner.page.get_by_label("Anyone with this link can join")
    old_link = link.input_value()
    owner.confirm("Replace the link")
    expect(link).not_to_have_value(old_link)

    friend.open(old_link)
    friend.sees("This invitation no longer works")
    friend.page.goto("about:blank")
    friend.open(link.input_value())
    friend.sees("Lunch table")
    friend.press("Join the group")
    friend.sees("2 members")
    expect(friend.page.get_by_role("button", name="Remove")).to_have_count(0)

    owner.open(f"/board/{league.today}-all-in-a-row")
    owner.page.get_by_label("Group", exact=True).select_option(label="Lunch table")
    expect(owner.page).to_have_url(re.compile("group="))
    owner.sees("Nobody is on this board yet")
    finish_today(friend.api, league)
    friends_name = friend.api.player["name"]
    expect(names_on_board(owner)).to_have_text([friends_name])  # with no reload
    owner.page.get_by_label("Week").check()
    owner.sees("A ranked game at par earns 100 points")
    expect(names_on_board(owner)).to_have_text([friends_name])
    assert friends_name in owner.download("Download CSV")

    owner.open(friend.page.url)
    owner.confirm("Remove")
    owner.sees("1 member")
    friend.sees("You are not in this group")
    owner.confirm("Leave the group")
    owner.sees("Start a group")
    assert owner.api.get("/groups")["results"] == []


def test_yesterdays_review_shows_the_better_move(arrive, league, loser):
    visitor = arrive(loser)
    visitor.open("/")
    visitor.follow("Review my game")
    expect(visitor.page.locator(".review-chart")).to_be_visible()
    moves = loser.get(f"/submissions/{league.lost_game}/review")["moves"]
    slips = [move for move in moves if move["lost_ground"]]
    visitor.press("Show me")
    expect(visitor.page.locator(".card.better")).to_have_attribute("data-card", slips[0]["better"])
    visitor.page.locator(".slips button").last.click()
    expect(visitor.page.locator(".card.played")).to_have_attribute("data-card", slips[-1]["move"])
    expect(visitor.page.locator(".card.better")).to_have_attribute("data-card", slips[-1]["better"])


def test_an_anonymous_visitor_replays_a_game_from_the_archive(visitor, league, loser):
    visitor.open(f"/archive?month={league.yesterday[:7]}")
    visitor.page.locator(f'a[href="/day/{league.yesterday}"]').click()
    visitor.page.locator(f'a[href="/board/{league.closed}"]').click()
    best = loser.board(league.closed)["results"][0]
    visitor.follow(f"Replay: {best['player']['name']}")
    visitor.press("To the end")
    visitor.press("Previous move")
    expect(visitor.page.locator(".caption")).to_contain_text(f"Score {best['score'] + 1}")
    visitor.page.keyboard.press("End")
    expect(visitor.page.locator(".caption")).to_have_text(f"Final position Score {best['score']}")

    visitor.follow(best["player"]["name"])
    visitor.sees("Distance from par")


def test_language_theme_and_suits_are_chosen_and_remembered(arrive):
    visitor = arrive(locale="ru-RU", color_scheme="light")
    page = visitor.page
    visitor.open("/")
    visitor.sees("Все в один ряд")
    visitor.press("Настройки")
    page.get_by_label("Тёмная").check()
    page.get_by_label("Четырёхцветная колода").check()
    faces = page.locator(".sample .face")
    assert len(set(faces.evaluate_all("all => all.map(f => getComputedStyle(f).color)"))) == 4
    page.get_by_label("English").click()
    visitor.sees("Today’s deals")

    page.reload()
    visitor.sees("Today’s deals")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize("locale", ["en-GB", "ru-RU"])
def test_the_first_load_is_small(arrive, locale):
    visitor = arrive(locale=locale)
    sizes = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
    visitor.open("/")
    visitor.page.locator(".headliner .gold").first.click()
    expect(visitor.page.locator(".card")).to_have_count(52)
    transferred = visitor.page.evaluate(sizes)
    print(f"{locale}: {transferred:,} bytes from an empty cache to the table")
    assert 10_000 < transferred < FIRST_LOAD_BYTES


@pytest.mark.parametrize(
    ("system", "chosen", "paper"),
    [
        ("light", "Auto", "rgb(246, 242, 232)"),
        ("dark", "Auto", "rgb(17, 23, 21)"),
        ("dark", "Light", "rgb(246, 242, 232)"),
        ("light", "Dark", "rgb(17, 23, 21)"),
    ],
)
def test_the_theme_is_the_chosen_one_or_the_systems(arrive, system, chosen, paper):
    visitor = arrive(color_scheme=system)
    visitor.open("/rules")
    visitor.press("Settings")
    visitor.page.get_by_label(chosen).check()
    expect(visitor.page.locator("body")).to_have_css("background-color", paper)


def test_a_wrong_address_has_a_way_back(visitor):
    visitor.excuse("404")
    for address in ["/nope", "/practice/accordion/seven"]:
        assert visitor.page.goto(address).status == 404
        visitor.sees("Nothing here")
    visitor.follow("To today’s deals")
    visitor.sees("Next deal in")
    visitor.open("/standings/?period=month")
    expect(visitor.page.get_by_label("Month")).to_be_checked()


def test_a_challenges_id_is_opaque(arrive, anonymous, league):
    visitor = arrive(anonymous.guest())
    page, real = visitor.page, f"{league.today}-all-in-a-row"

    def disguise(route):
        reply = route.fetch(url=route.request.url.replace("round-x7", real))
        route.fulfill(response=reply, body=reply.text().replace(f'"{real}"', '"round-x7"'))

    visitor.open(f"/board/{real}")
    day = page.locator(".stepper h2").inner_text()
    page.route("**/api/v1/**", disguise)
    visitor.open("/board/round-x7")
    expect(page.locator(".stepper h2")).to_have_text(day)
    visitor.follow("Play this deal")
    expect(page.locator(".play-head")).to_contain_text(re.search(r"\d+ \w{3}", day)[0])


def test_a_new_game_is_listed_from_the_rulesets(visitor):
    def add_game(reply):
        reply["results"].append(reply["results"][0] | {"id": "klondike", "game": "klondike"})

    def deal_it(reply):
        add_game({"results": reply["rulesets"]})
        reply["challenges"].append(reply["challenges"][0] | {"id": "new", "ruleset": "klondike"})

    rewrite_replies(visitor, "/rulesets", add_game)
    rewrite_replies(visitor, "/today", deal_it)
    visitor.open("/")
    links = visitor.page.get_by_role("region", name="klondike").get_by_role("link")
    expect(links).to_have_text(["Play"])  # it has no lesson to learn from
    visitor.follow("Leaders")
    visitor.page.get_by_label("Week").check()
    expect(visitor.page.get_by_role("option", name="klondike")).to_have_count(1)

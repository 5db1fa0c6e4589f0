"""Everything around the table, in a real browser against the real service."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.clients.web.visitor import DESKTOP, PHONE
from tests.support.api import Api
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
PASSWORD = "correct horse battery"
FIRST_LOAD_BYTES = 150_000
# Within the same document, so that axe is loaded once.
TURN_TO = "to => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')) }"


@pytest.fixture
def stranger(embedded_service):
    return embedded_service.api()


@pytest.fixture
def loser(embedded_service, league):
    """The player who came last yesterday, once every result is on the board."""
    player = Api(embedded_service.http, league.loser)
    wait_for(lambda: player.get(f"/submissions/{league.lost_game}")["rank"], seconds=120)
    return player


def finish_today(player, league, moves=1):
    line = league.lines["all-in-a-row"][:moves]
    path = f"/submissions/{player.submit(f'{league.today}-all-in-a-row', line)['id']}"
    wait_for(lambda: player.get(path)["rank"], seconds=120)


def names_on_board(visitor):
    return visitor.page.locator(".ladder .name")


def test_a_guest_takes_a_name_and_keeps_everything(arrive, stranger, league):
    guest = stranger.guest()
    finish_today(guest, league)
    visitor = arrive(guest)
    visitor.excuse("400", "401")
    visitor.open("/account")
    visitor.submit("Take a name", {"Name": "web_heron", "Password": "short"})
    visitor.sees("too short or too common")
    visitor.submit("Take a name", {"Password": PASSWORD})
    visitor.sees("Signed in as web_heron")
    visitor.submit("Change password", {"Current password": PASSWORD, "New password": PASSWORD * 2})
    expect(visitor.page.get_by_label("Current password")).to_be_empty()
    visitor.press("Sign out")
    visitor.sees("Start a streak")

    visitor.follow("Account")
    visitor.submit("Sign in", {"Name": "web_heron", "Password": PASSWORD})
    visitor.sees("The name or the password is wrong")
    visitor.submit("Sign in", {"Password": PASSWORD * 2})
    visitor.sees("1-day streak")
    assert visitor.api.id == guest.id


def test_tokens_data_and_deleting_an_account(arrive, stranger):
    player = stranger.register("web_finch")
    visitor = arrive(player)
    visitor.open("/account")
    visitor.submit("Create a token", {"What is the new token for?": "my script"})
    token = visitor.page.get_by_label("It is shown only this once").input_value()
    script = Api(stranger.http, {"token": token})
    assert script.get("/me")["id"] == player.id
    visitor.press("Close")
    visitor.confirm("Revoke")
    expect(visitor.page.get_by_text("my script")).to_have_count(0)
    script.get("/me", expect=401)

    assert json.loads(visitor.download("Download my data"))["player"]["name"] == "web_finch"
    visitor.confirm("Delete my account")
    visitor.sees("Start a streak")
    player.get("/me", expect=401)


def test_a_revoked_token_leaves_a_working_page(arrive, stranger):
    player = stranger.guest()
    player.delete("/me/tokens/current")
    visitor = arrive(player)
    visitor.excuse("401")
    visitor.open("/")
    visitor.sees("Today’s deals")
    assert visitor.api.player is None


def test_a_hostile_name_stays_text(arrive, stranger, league):
    name = "<img src=web onerror=alert(7)>"
    player = stranger.register(name)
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
    owner.page.get_by_label("Month").check()
    owner.sees("A ranked game at par earns 100 points")
    expect(names_on_board(owner)).to_have_text([friends_name])
    assert friends_name in owner.download("Download CSV")

    owner.open(friend.page.url)
    owner.confirm("Remove")
    owner.sees("1 member")
    friend.page.reload()
    friend.sees("Nothing here")
    owner.confirm("Leave the group")
    owner.sees("Start a group")
    assert owner.api.get("/groups")["results"] == []


def test_a_board_pages_filters_and_exports(arrive, league, loser):
    visitor = arrive(loser)
    page = visitor.page

    def shows(query):
        rows = loser.board(league.closed, query)["results"]
        listed = page.locator(".ladder tr:not(.apart) .name")
        expect(listed).to_have_text([row["player"]["name"] for row in rows])

    visitor.open(f"/board/{league.closed}")
    shows("limit=25")
    visitor.follow(re.compile("^Next$"))
    shows(loser.board(league.closed, "limit=25")["next"].partition("?")[2])
    page.get_by_label("Around me").check()
    shows("limit=11&around=me")
    expect(page.get_by_label("Around me")).to_be_focused()
    expect(page.locator(".ladder .mine")).to_contain_text(loser.player["name"])
    assert loser.player["name"] in visitor.download("Download CSV")
    assert loser.player["name"] in visitor.download("Audit file")

    for label, query in [("Wins only", "wins=true"), ("Bots", "board=bots")]:
        visitor.open(f"/board/{league.closed}")
        page.get_by_label(label).check()
        shows(f"limit=25&{query}")


def test_standings_go_back_in_time(arrive, loser):
    visitor = arrive(loser)
    visitor.open("/standings?period=all&ruleset=all-in-a-row")
    points = loser.get("/standings?period=all&ruleset=all-in-a-row")["me"]["points"]
    expect(visitor.page.locator(".ladder .mine strong")).to_have_text(str(points))
    visitor.page.get_by_label("Week").check()
    visitor.follow("Earlier period")
    earlier = loser.get("/standings")["period"]["earlier"]
    expect(visitor.page).to_have_url(re.compile(f"period={earlier}&ruleset=all-in-a-row"))


def test_yesterdays_review_shows_the_better_move(arrive, league, loser):
    visitor = arrive(loser)
    visitor.open("/")
    visitor.follow("Review my game")
    expect(visitor.page.locator(".review-chart")).to_be_visible()
    moves = loser.get(f"/submissions/{league.lost_game}/review")["moves"]
    slips = [move for move in moves if move["lost_ground"]]
    visitor.page.locator(".slips button").last.click()
    expect(visitor.page.locator(".card.played")).to_have_attribute("data-card", slips[-1]["move"])
    expect(visitor.page.locator(".card.better")).to_have_attribute("data-card", slips[-1]["better"])


def test_a_stranger_replays_a_game_from_the_archive(visitor, league, loser):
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


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: run npm ci")
@pytest.mark.parametrize(
    "looks",
    [
        {**DESKTOP, "color_scheme": "light", "locale": "en-GB"},
        {**PHONE, "color_scheme": "dark", "locale": "ru-RU"},
    ],
    ids=["desktop-light-en", "phone-dark-ru"],
)
def test_no_page_has_a_serious_barrier_or_scrolls_sideways(arrive, league, loser, looks):
    visitor = arrive(loser, **looks)
    visitor.excuse("404")
    page = visitor.page
    group = loser.post("/groups", {"name": "W" * 32})
    faults = {}

    def inspect(name):
        found = page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        faults[name] = [(each["id"], each["nodes"][0]["html"]) for each in serious]
        if page.evaluate("document.documentElement.scrollWidth") > looks["viewport"]["width"]:
            faults[name].append("scrolls sideways")

    last_to_appear = {
        "/": ".week",
        f"/result/{league.lost_game}": "main:has(.histogram) .review-chart",
        f"/replay/{league.lost_game}": ".review-chart",
        f"/solution/{league.closed}": ".card",
        f"/board/{league.closed}": ".ladder",
        "/standings?period=all": ".ladder",
        "/archive": ".calendar",
        f"/day/{league.yesterday}": ".rows",
        "/practice": "form",
        "/practice/accordion/1": ".card",
        "/practice/accordion-dealt/1": ".card",
        "/practice/all-in-a-row/1": ".card",
        "/practice/all-in-a-row-line/1": ".card",
        "/tutorial/accordion": ".card",
        "/rules": ".keys",
        f"/players/{loser.id}": ".bar-list",
        "/groups": ".rows",
        f"/groups/{group['id']}": ".rows",
        f"/join#{group['invite']}": "form",
        "/account": "form",
        "/players/999999999": ".empty",
    }
    visitor.open("/rules")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    for address, selector in last_to_appear.items():
        page.evaluate(TURN_TO, address)
        visitor.wait_for_page()
        expect(page.locator(selector).first).to_be_visible()
        inspect(address)
    page.locator("#open-settings").click()
    inspect("settings")
    assert {name: found for name, found in faults.items() if found} == {}

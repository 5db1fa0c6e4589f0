"""The league inside a host site, under its path, behind Caddy with TLS."""

import copy
import json
import time

import pytest
from playwright.sync_api import expect

from tests.clients.web import test_account, test_offline, test_play
from tests.clients.web.barriers import barriers
from tests.clients.web.host_site import host_site
from tests.clients.web.network import Network
from tests.clients.web.support import PASSWORD
from tests.clients.web.visitor import PHONE, Visitor
from tests.support.api import Api
from tests.support.assertions import assertion, vouched
from tests.support.browser import chromium
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e

ROW = "all-in-a-row"
HIRE = f"""
Player.objects.create_superuser("site_owner", password="{PASSWORD}")
"""
ADD_FRAME = """src => new Promise((onload) =>
  document.body.append(Object.assign(document.createElement("iframe"), { src, onload })))"""


@pytest.fixture(scope="module")
def browser():
    with chromium("--ignore-certificate-errors") as launched:  # Caddy's own authority signs them
        yield launched


@pytest.fixture(scope="module")
def site(embedded_service, league, tmp_path_factory):
    with host_site(embedded_service, tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture
def arrive(browser, site):
    visitors = []

    def bring(player=None, **options):
        visitors.append(Visitor(browser, site, player, **options))
        return visitors[-1]

    yield bring
    assert [error for visitor in visitors for error in visitor.leave()] == []


@pytest.fixture
def anonymous(site):
    return Api(site.http)


@pytest.fixture
def organiser(arrive, embedded_service, site):
    """Has listed another site in the admin, and added a link and a stylesheet."""
    embedded_service.shell(HIRE)
    organiser = arrive()

    def save(sites, links, css):
        organiser.page.goto(f"{site.url}/admin/site/")
        organiser.submit("Save", {"Sites that": sites, "Header links": links, "Stylesheet": css})
        organiser.sees("The league is saved.")

    organiser.page.goto(f"{site.url}/admin/")
    organiser.submit("Log in", {"Name": "site_owner", "Password": PASSWORD})
    organiser.page.get_by_role("link", name="Your site").click()
    organiser.sees(f'<script src="{site.url}/embed.js">')
    save(site.listed, f"Our forum {site.origin}/", ".brand { color: rgb(1, 2, 3) }")
    yield organiser
    save("", "", "")


def in_frame(visitor, address=None):
    """The same visitor, acting inside the frame of the host's page."""
    if address:
        visitor.page.goto(address)
    framed = copy.copy(visitor)
    framed.page = visitor.page.locator("iframe").first.element_handle().content_frame()
    framed.wait_for_page()
    return framed


def block_third_parties(visitor):
    """Their cookies, and their storage as Chrome then does, which the headless shell does not."""
    devtools = visitor.context.new_cdp_session(visitor.page)
    devtools.send("Network.enable")
    devtools.send("Network.setCookieControls", {"enableThirdPartyCookieRestriction": True})
    visitor.context.add_init_script(
        """if (parent !== window) Object.defineProperty(
             window, "localStorage", { get() { throw new DOMException("", "SecurityError") } })"""
    )


def play(framed, action="Play"):
    framed.page.get_by_role("link", name=action, exact=True).click()


def plays_as(framed, name):
    expect(framed.page.locator("#masthead .player:visible")).to_have_text(name)


def fits(visitor, framed):
    is_same = "() => Math.abs(innerHeight - document.body.offsetHeight) <= 1"
    framed.page.wait_for_function(is_same)
    assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_user_of_the_site_plays_in_its_page_and_is_ranked_with_no_form(
    arrive, site, league, anonymous
):
    visitor, line = arrive(service_workers="allow"), league.lines["accordion"]
    page, heard = visitor.page, []
    visitor.excused.clear()
    visitor.open("/rules")
    visitor.wait_for_worker()
    page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    visitor.context.add_init_script(
        """new MutationObserver(() => document.querySelector("form") && console.error("a form"))
             .observe(document, { childList: true, subtree: true })"""
    )
    framed = in_frame(visitor, f"{site.origin}/as/Marfa")
    plays_as(framed, "Marfa")
    fits(visitor, framed)
    assert barriers(framed.page) == []
    history = page.evaluate("history.length")
    assert page.evaluate("[scrollY, document.activeElement.localName]") == [0, "body"]

    play(framed)
    framed.play(line[0])
    expect(page.locator("iframe")).to_be_in_viewport(ratio=0.99)
    page.reload()
    framed = in_frame(visitor)
    play(framed, "Continue")
    framed.sees_score(51)
    framed.play(line[1])
    framed.confirm("Finish")
    expect(framed.page.locator(".bar.mine")).to_be_visible()
    fits(visitor, framed)
    row = vouched(anonymous, "id of Marfa", "Marfa").board(f"{league.today}-accordion")["me"]
    assert (row["player"]["name"], row["score"]) == ("Marfa", 50)
    [result] = page.wait_for_function("() => results.length && results").json_value()
    assert (result["id"], result["rank"], result["score"]) == (row["submission"], row["rank"], 50)
    assert line[0] not in json.dumps(result)
    framed.follow("Leaderboard")
    expect(framed.page.locator(".ranking")).to_contain_text("Marfa")
    wait_for(lambda: page.wait_for_timeout(50) or heard)
    assert page.evaluate("history.length") == history
    assert visitor.api.player is None, "the league's own pages would stay signed in"

    # No way into the frame shows an account's page, or the admin.
    framed.follow("Account")
    framed.sees("only in a tab of their own")
    for address in ("/account", "/signin", "/recover", "/install"):
        framed.page.goto(f"{site.url}/embed/play{address}")
        framed.sees("only in a tab of their own")
    visitor.excuse("frame-ancestors", "X-Frame-Options", "chrome-error")
    for address in ("/account", "/admin/login/"):
        page.evaluate(ADD_FRAME, site.url + address)
        assert page.frames[-1].url.startswith("chrome-error:")
    saved = "async url => (await caches.match(url)).headers.get('Content-Security-Policy')"
    assert "frame-ancestors 'none'" in page.evaluate(saved, f"{site.url}/")


def test_the_frame_follows_whoever_is_signed_in_to_the_site(arrive, site, league):
    visitor, move = arrive(), league.lines["accordion"][0]
    framed = in_frame(visitor, f"{site.origin}/as/Foma")
    play(framed)
    network = Network(visitor)
    network.fail("lost request")
    framed.play(move)

    def change_in_another_tab(address):
        visitor.page.evaluate("address => fetch(address)", address)
        visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    change_in_another_tab("/as/Luka")
    plays_as(framed, "Luka")
    expect(framed.page.locator(".headliner .gold")).to_have_text("Play")
    network.mend()
    change_in_another_tab("/as/Foma")
    plays_as(framed, "Foma")
    play(framed, "Continue")
    framed.sees_score(51)

    def frames_player():
        stored = framed.page.evaluate("key => localStorage[key]", visitor.key("vouched:player"))
        return Api(site.http, json.loads(stored))

    # A token that is revoked elsewhere is replaced unasked, and the move is still sent.
    visitor.excuse("401")
    framed.wait_for_version(1)
    frames_player().delete("/me/tokens/current")
    framed.play(league.lines["accordion"][1])
    framed.wait_for_version(2)

    framed.follow("Account")
    with visitor.context.expect_page() as opened:
        framed.press("Open the league")
    expect(opened.value.get_by_role("button", name="Sign in")).to_be_visible()
    opened.value.get_by_role("button", name="Sign in").click()
    expect(opened.value.locator("#masthead .player")).to_have_text("Foma")
    opened.value.close()

    last = frames_player()
    change_in_another_tab("/sign-out")
    expect(framed.page.locator("#masthead .player")).to_have_count(0)
    framed.follow("Account")
    framed.sees("Sign in to this site")
    last.get("/me", expect=401)


def test_a_user_need_not_take_the_games_of_whoever_was_the_guest(arrive, site, league):
    visitor = arrive()
    framed = in_frame(visitor, site.origin)
    play(framed)
    framed.play(league.lines["accordion"][0])
    visitor.page.evaluate("fetch('/as/Frol')")
    visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    framed.press("Sign in without them")
    plays_as(framed, "Frol")
    expect(framed.page.locator(".headliner .gold")).to_have_text("Play")


def test_an_assertion_in_the_tag_outlasts_back_but_not_its_expiry(arrive, site):
    visitor = arrive()
    visitor.excuse("401")
    address = f"{site.origin}/?assertion={assertion('inline', 'Fekla')}"
    plays_as(in_frame(visitor, address), "Fekla")
    visitor.page.goto("about:blank")
    visitor.page.go_back()
    plays_as(in_frame(visitor), "Fekla")

    old = assertion("inline", "Fekla", exp=time.time() - 3600)
    framed = in_frame(visitor, f"{site.origin}/?assertion={old}")
    framed.sees("could not sign you in")
    expect(framed.page.locator("#masthead .player")).to_be_hidden()
    give = "assertion => document.querySelector('script[src]').dataset.assertion = assertion"
    visitor.page.evaluate(give, assertion("inline", "Thekla"))
    plays_as(framed, "Thekla")


def test_a_tag_with_no_assertion_has_the_leagues_own_player(arrive, site, anonymous):
    player = anonymous.guest()
    framed = in_frame(arrive(player), f"{site.origin}/?ruleset=golf&theme=dark")
    plays_as(framed, player.player["name"])
    expect(framed.page.locator(".headliner h2")).to_have_text("Golf")
    expect(framed.page.locator("body")).to_have_css("color-scheme", "dark")


def test_a_listed_site_needs_no_cookies_or_storage_and_another_is_refused(
    arrive, site, league, organiser, anonymous
):
    visitor, line = arrive(**PHONE | {"viewport": {"width": 390, "height": 844}}), league.lines[ROW]
    page, query = visitor.page, f"/?inline=1&ruleset={ROW}&lang=ru"
    block_third_parties(visitor)
    framed = in_frame(visitor, site.listed + query)
    framed.page.evaluate("document.cookie = 'a=b; Secure; SameSite=None'")
    assert framed.page.evaluate("document.cookie") == ""
    expect(framed.page.locator(".brand")).to_have_css("color", "rgb(1, 2, 3)")
    play(framed, "Играть")
    framed.play(line[0], by="tap")
    expect(framed.page.locator(".play")).to_have_attribute("data-version", "1")  # sent at once

    # The guest comes back after a reload, and keeps the game on signing in to the site.
    page.reload()
    in_frame(visitor).sees("Продолжить")
    page.evaluate("fetch('/as/Ustinya')")
    page.reload()
    framed = in_frame(visitor)
    framed.sees("В этом браузере играл гость")
    framed.press("Войти с его партиями")
    play(framed, "Продолжить")
    framed.play(line[1], by="tap")
    framed.confirm("Завершить")
    expect(framed.page.locator(".review-chart")).to_be_visible()
    user = vouched(anonymous, "id of Ustinya", "Ustinya")
    row = user.board(f"{league.today}-{ROW}")["me"]
    assert (row["player"]["name"], row["score"]) == ("Ustinya", 50)
    assert page.evaluate("Object.keys(localStorage)") == []

    fits(visitor, framed)
    page.evaluate("scrollTo(0, 0)")
    framed.press("Настройки")
    expect(framed.page.get_by_role("dialog")).to_be_in_viewport(ratio=0.99)
    page.evaluate("scrollBy(0, 400)")
    expect(framed.page.get_by_role("dialog")).to_be_in_viewport(ratio=0.99)

    # Each side takes messages only from the other.
    page.evaluate("postMessage({ type: 'result', result: 'stray' })")
    framed.page.evaluate("postMessage({ type: 'view', above: 9999, below: 0 })")
    expect(framed.page.get_by_role("dialog")).to_be_in_viewport(ratio=0.99)
    assert "stray" not in page.evaluate("results")

    page.goto(site.stranger)
    wait_for(lambda: len(user.get("/me/tokens")["results"]) == 1)  # not even the guest's is left
    visitor.sees(f"list {site.stranger} at {site.url}/admin/site/")
    visitor.excuse("frame-ancestors")
    page.evaluate(ADD_FRAME, f"{site.url}/embed/play/")
    assert [frame.url.partition(":")[0] for frame in page.frames[1:]] == ["chrome-error"]

    visitor.open("/")
    page.get_by_role("link", name="Our forum").click()
    visitor.sees("Solitaire Corner")


def test_a_link_signs_a_guest_in_under_the_path_after_the_frame_made_a_player(arrive, site, league):
    visitor = arrive()
    visitor.open(f"/play/{league.today}-accordion")
    visitor.play(league.lines["accordion"][0])
    visitor.wait_for_version(1)
    guest = visitor.api
    plays_as(in_frame(visitor, f"{site.origin}/as/Agafya"), "Agafya")
    visitor.page.goto(
        f"{site.url}/signin#assertion={assertion('id of Agafya', 'Agafya')}&next=/rules"
    )
    visitor.press("Sign in with their games")
    expect(visitor.page).to_have_url(f"{site.url}/rules")
    assert visitor.api.id == guest.id
    visitor.excuse("401")  # the frame's saved token was the unused player's
    in_frame(visitor, site.origin).sees("Continue")


def test_the_main_journeys_pass_under_the_path(arrive, anonymous, league):
    test_play.test_each_ruleset_is_played_to_a_ranked_result(arrive(), league, "golf")
    test_offline.test_practice_is_dealt_offline_and_sent_from_another_page(arrive())
    test_account.test_signing_in_keeps_an_invitation(arrive, anonymous, "liga", "Sign in")

"""The service worker: no network, an upgrade, and what it must never keep."""

import re

import pytest
from playwright.sync_api import Error, expect

from tests.clients.web.builds import Builds
from tests.clients.web.visitor import Visitor
from tests.support.servers import wait_for

BUILDS = "[...window.builds ?? []]"
NOTE_BUILDS = f"""addEventListener("pagehide", () => {{
  if (window.builds) localStorage.ran = (localStorage.ran ?? "") + {BUILDS}.join("+") + " "
}});
addEventListener("load", () => console.log({BUILDS}.join("+")))"""
CACHED = """async () => Object.fromEntries(await Promise.all((await caches.keys()).map(
  async (name) => [name, (await (await caches.open(name)).keys()).map(({ url }) => url)])))"""
WORKERS = """navigator.serviceWorker.getRegistration().then(
  ({ installing, waiting, active }) => (installing ?? waiting ?? active).state)"""


@pytest.fixture
def server(tmp_path):
    with Builds(tmp_path) as running:
        yield running


@pytest.fixture
def regular(browser, server):
    """Has been here before, and is at a game."""
    visitor = Visitor(browser, server, server.api().register("otter"), service_workers="allow")
    visitor.excuse("net::ERR_", "fetching the script")  # the server stops
    visitor.context.add_init_script(NOTE_BUILDS)
    visitor.open("/practice/all-in-a-row/24")
    visitor.wait_for_worker()
    yield visitor
    assert visitor.leave() == []


def builds_of(page):
    return wait_for(lambda: page.evaluate(BUILDS), ignoring=Error)


def test_an_upgrade_runs_at_the_next_load_unmixed_and_keeps_unsent_steps(server, regular):
    page, game = regular.page, regular.game()["id"]
    left_open = regular.context.new_page()
    left_open.goto("/rules")
    expect(left_open.locator(".keys")).to_be_visible()
    server.stop()
    regular.tap("4S")
    regular.sees_score(51)

    server.start("two")
    downloads = []
    regular.context.on("request", lambda sent: sent.service_worker and downloads.append(sent.url))
    with page.expect_console_message(lambda loaded: loaded.text == "two"):
        page.reload(wait_until="commit")
    regular.sees_score(51)
    assert [url for url in downloads if "/web/js/" in url] == []  # it waited for the new worker
    assert set(page.evaluate("localStorage.ran").split()) == {"one"}
    regular.hide()
    wait_for(lambda: regular.api.get(f"/attempts/{game}")["moves"] == ["4S"], seconds=90)

    wait_for(lambda: [len(urls) for urls in page.evaluate(CACHED).values()] == [2, 2])
    left_open.get_by_role("link", name="Account").click()
    expect(left_open.get_by_role("heading", name="Notifications")).to_be_visible()
    assert (builds_of(page), builds_of(left_open)) == (["two"], ["one"])

    wait_for(lambda: page.evaluate(WORKERS) == "activated")
    server.stop()
    regular.open("/tutorial/golf")
    assert builds_of(page) == ["two"]
    expect(page.locator(".card").first).to_be_visible()


def test_it_keeps_only_what_is_the_same_for_everyone_and_follows_the_league(server, regular):
    page = regular.page
    regular.open("/account")
    regular.press("Sign out")
    expect(page).to_have_url(f"{server.url}/")
    [urls] = page.evaluate(CACHED).values()
    assert sorted(re.sub(r"/[0-9a-f]{10}/", "/BUILD/", url) for url in urls) == [
        f"{server.url}/",
        f"{server.url}/static/BUILD/",
    ]
    others = ["/admin/login/", "/api/v1/league", "/embed/standings", "/readyz"]
    assert [page.goto(address).from_service_worker for address in others] == [False] * 4
    regular.excuse("503")  # /readyz, with no workers

    server.stop()
    regular.open("/tutorial/accordion")
    expect(page.locator(".brand")).to_have_text("Kings")
    server.start(name="Queens")
    page.goto("/tutorial/accordion", wait_until="commit")
    expect(page.locator(".brand")).to_have_text("Queens")
    server.stop()
    regular.open("/tutorial/accordion")
    expect(page.locator(".brand")).to_have_text("Queens")


def test_with_no_worker_a_page_left_open_moves_on_when_its_files_have_gone(browser, server):
    """As on plain HTTP."""
    visitor = Visitor(browser, server)
    visitor.excuse("404", "MIME type", "dynamically imported module")
    visitor.excuse("net::ERR_")  # a request under way at the restart
    visitor.context.add_init_script(NOTE_BUILDS + "; delete Navigator.prototype.serviceWorker")
    visitor.open("/signin")
    server.stop()
    server.start("two")
    visitor.page.locator('#masthead [href="/rules"]').click()
    expect(visitor.page.locator(".keys")).to_be_visible()
    assert builds_of(visitor.page) == ["two"]
    assert visitor.page.evaluate("localStorage.ran").split() == ["one"]
    assert visitor.leave() == []


def test_a_players_replies_stay_out_of_the_browsers_own_cache(arrive, anonymous):
    visitor = arrive(anonymous.guest())
    visitor.excuse("ERR_CACHE_MISS")
    with visitor.page.expect_response("**/api/v1/standings?*") as asked:
        visitor.open("/standings")
    assert "no-store" not in asked.value.headers["cache-control"]
    is_cached = """([url, Authorization]) =>
      fetch(url, { cache: "only-if-cached", mode: "same-origin", headers: { Authorization } })
        .then((reply) => reply.ok, () => false)"""
    token = f"Bearer {visitor.api.player['token']}"
    assert not visitor.page.evaluate(is_cached, [asked.value.url, token])

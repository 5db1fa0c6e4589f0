"""A league at /liga beside one at the root of the same host, behind Caddy."""

import re
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.clients.web.visitor import Visitor
from tests.live.web import web_server
from tests.ops.caddy import caddy
from tests.support.servers import free_port, wait_for

CADDYFILE = """http://127.0.0.1:{port} {{
    reverse_proxy /liga/* 127.0.0.1:{liga}
    reverse_proxy 127.0.0.1:{root}
}}
"""
SCOPES = "async () => (await navigator.serviceWorker.getRegistrations()).map(({ scope }) => scope)"


@pytest.fixture
def liga(embedded_service, tmp_path):
    """It has the other's database, so a token that leaked from there would sign in here."""
    port = free_port()
    url = f"http://127.0.0.1:{port}/liga"
    with web_server(embedded_service, {}, PATIENCE_URL=url) as web:
        sites = CADDYFILE.format(port=port, liga=web.port, root=embedded_service.port)
        with caddy(tmp_path, sites, url) as http:
            yield SimpleNamespace(url=url, http=http)


def test_two_leagues_share_nothing_and_a_game_is_ranked_under_the_path(browser, liga, league):
    visitor = Visitor(browser, liga, service_workers="allow")
    page, root = visitor.page, liga.url.removesuffix("liga")
    visitor.excused.clear()
    visitor.open(f"{root}practice/all-in-a-row/24")
    visitor.wait_for_worker()
    neighbour = wait_for(lambda: page.evaluate("localStorage['patience.player']"))
    page.goto("about:blank")

    asked, frames = [], []
    page.on("request", lambda request: asked.append(urlsplit(request.url).path))
    page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    visitor.open("/rules")
    assert visitor.api.player is None
    visitor.open(f"/play/{league.today}-all-in-a-row")
    visitor.play(league.lines["all-in-a-row"][0])
    visitor.confirm("Finish")
    expect(page).to_have_url(re.compile(f"^{liga.url}/result/"))
    visitor.follow("Leaders")
    visitor.sees(visitor.api.player["name"])
    wait_for(lambda: page.wait_for_timeout(50) or frames)
    links = page.locator("a[href^='/']").evaluate_all("all => all.map((a) => a.pathname)")
    assert [path for path in asked + links if not path.startswith("/liga/")] == []

    assert page.evaluate("localStorage['patience.player']") == neighbour
    assert visitor.api.player["token"] not in neighbour
    paths = sorted(cookie["path"] for cookie in visitor.context.cookies())
    assert paths == ["/api/v1/tokens/remembered", "/liga/api/v1/tokens/remembered"]
    wait_for(lambda: "/liga/" in page.evaluate("navigator.serviceWorker.controller.scriptURL"))
    assert sorted(page.evaluate(SCOPES)) == [root, f"{liga.url}/"]

    visitor.excuse("ERR_INTERNET_DISCONNECTED", "ERR_FAILED", "WebSocket")
    visitor.context.set_offline(True)
    visitor.open("/tutorial/golf")
    expect(page.locator(".card").first).to_be_visible()
    assert visitor.leave() == []

"""The gateway's threads, shared out among callers, with an application that waits to be let go."""

import asyncio
import threading
from contextlib import closing
from unittest.mock import AsyncMock

import pytest
from django.conf import settings as django_settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.http import HttpResponse

from common.http import NEWCOMER_KEY, PLAYER_KEY
from ops import callers
from ops.gateway import THREADS, Gateway
from players.models import Player

PLAYERS = {"ann": 1, "ann's other": 1, **{f"pupil {n}": 10 + n for n in range(THREADS)}}


class Web:
    def __init__(self):
        self.gateway, self.release, self.running = Gateway(self.application), threading.Event(), []

    def application(self, environ, start_response):
        if player := PLAYERS.get(environ.get("HTTP_AUTHORIZATION")):
            environ[PLAYER_KEY] = player
        if environ["PATH_INFO"] == "/players":
            environ[NEWCOMER_KEY] = "newcomer", 99
        if environ["PATH_INFO"] == "/slow":
            self.running.append(player)
            self.release.wait(30)
        start_response("200 OK", [])
        return HttpResponse()

    async def request(self, path, token=None, address="192.0.2.1", body=b""):
        headers = [(b"content-length", b"%d" % len(body))]
        headers += [(b"authorization", token.encode())] if token else []
        scope = {"method": "POST", "raw_path": path.encode(), "query_string": b"", "scheme": "http"}
        scope |= {"server": ("", 80), "client": (address, 1), "http_version": "1.1"}
        incoming, sent = asyncio.Queue(), asyncio.Queue()
        incoming.put_nowait({"type": "http.request", "body": body})
        await self.gateway(scope | {"headers": headers}, incoming.get, sent.put)
        return sent.get_nowait()["status"]

    async def hold(self, tokens, threads, **options):
        """Send slow requests, and wait until so many are on threads."""
        held = [asyncio.create_task(self.request("/slow", each, **options)) for each in tokens]
        while len(self.running) < threads:
            await asyncio.sleep(0.001)
        return held


@pytest.fixture
def run(settings):
    settings.THROTTLE = True
    web = Web()
    yield lambda scenario: asyncio.run(asyncio.wait_for(scenario(web), 20))
    web.release.set()


def test_a_newcomer_does_not_queue_again_behind_their_address(run):
    async def scenario(web):
        await web.request("/players")
        held = await web.hold([None] * 5, threads=callers.ADDRESS_THREADS)
        assert await web.request("/quick", "newcomer") == 200
        web.release.set()
        await asyncio.gather(*held)

    run(scenario)


def test_a_player_with_many_tokens_and_an_address_leaves_a_thread_for_a_classmate(run):
    async def scenario(web):
        for token in PLAYERS:
            await web.request("/", token)
        invented = [f"invented {n}" for n in range(6)]
        held = await web.hold(["ann", "ann's other", None] * 6 + invented, threads=3)
        assert await web.request("/", "pupil 0") == 200
        assert await web.request("/", address="192.0.2.2") == 200
        assert sorted(web.running, key=bool) == [None, None, 1]
        web.release.set()
        assert await asyncio.gather(*held) == [200] * 24

    run(scenario)


def test_a_class_behind_one_router_may_use_every_thread(run):
    async def scenario(web):
        pupils = [f"pupil {n}" for n in range(THREADS)]
        await asyncio.gather(*(web.request("/", each) for each in pupils))
        held = await web.hold(pupils, threads=THREADS)
        web.release.set()
        assert await asyncio.gather(*held) == [200] * THREADS

    run(scenario)


def test_only_so_much_may_wait_for_a_thread(run, monkeypatch):
    monkeypatch.setattr(callers, "MAX_CALLER_BYTES", 250_000)
    monkeypatch.setattr(callers, "MAX_BYTES", 300_000)
    body = bytes(100_000)

    async def scenario(web):
        held = await web.hold([None] * 2, threads=2, body=body)
        assert await web.request("/", body=body) == 429
        held += await web.hold([None], threads=3, address="192.0.2.2", body=body)
        assert await web.request("/", address="192.0.2.3", body=body) == 503
        assert await web.request("/", address="192.0.2.3") == 200
        web.release.set()
        await asyncio.gather(*held)
        assert await web.request("/", body=body) == 200

    run(scenario)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("framing", [b"content-length: 3000000", b"transfer-encoding: chunked"])
def test_a_large_upload_is_read_only_from_an_administrator(client, framing):
    async def upload(cookie):
        headers = [(b"host", b"localhost"), (b"cookie", cookie.encode()), framing.split(b": ")]
        scope = {"method": "POST", "raw_path": b"/admin/league/", "query_string": b""}
        scope |= {"server": ("", 80), "client": ("192.0.2.1", 1), "http_version": "1.1"}
        receive, send = AsyncMock(return_value={"type": "http.disconnect"}), AsyncMock()
        await gateway(scope | {"headers": headers, "scheme": "http"}, receive, send)
        return receive.called, send.call_args_list[0].args[0]["status"]

    def application(environ, start_response):
        with closing(connection):
            return WSGIHandler()(environ, start_response)

    gateway, name = Gateway(application), django_settings.SESSION_COOKIE_NAME
    client.force_login(Player.objects.create_superuser("Olga"))
    assert asyncio.run(upload(f"{name}=invented")) == (False, 403)
    assert asyncio.run(upload(f"{name}={client.cookies[name].value}")) == (True, 400)


@pytest.mark.django_db
def test_the_api_says_whose_a_token_is(client, player):
    bearer = {"Authorization": f"Bearer {player.player['token']}"}
    environ = client.get("/api/v1/rulesets", headers=bearer).wsgi_request.environ
    assert environ[PLAYER_KEY] == player.player["id"]
    reply = client.post("/api/v1/players", {}, "application/json")
    expected = f"Bearer {reply.json()['token']}", reply.json()["id"]
    assert reply.wsgi_request.environ[NEWCOMER_KEY] == expected

"""The manual's proxy recipe, from its own text, in a real Caddy on loopback."""

import re
import socket
import ssl
from contextlib import ExitStack

import pytest
from websockets.sync.client import connect

from tests.live.sockets import Socket
from tests.ops.caddy import caddy
from tests.ops.processes import ROOT
from tests.support.api import Api
from tests.support.databases import migrated_service
from tests.support.servers import free_port

pytestmark = pytest.mark.e2e

MANUAL = (ROOT / "docs" / "running.md").read_text()
RECIPE, VARIABLES = re.search(
    r"```caddyfile\n(.*?)```.*?```sh\n(.*?)```",
    MANUAL.replace("league.example.org", "localhost"),
    re.DOTALL,
).groups()
NEW_PLAYERS = 3


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("caddy"), free_port()
    variables = dict(
        line.split("=") for line in VARIABLES.replace("localhost", f"localhost:{port}").split()
    )
    with (
        migrated_service(folder, PATIENCE_NEW_PLAYERS_PER_HOUR=NEW_PLAYERS, **variables) as league,
        caddy(
            folder, RECIPE.replace(":8000", f":{league.port}"), variables["PATIENCE_URL"]
        ) as http,
    ):
        yield http


@pytest.fixture(scope="module")
def owner(proxy):
    """One of the new players that this address is allowed."""
    return Api(proxy).guest()


def test_the_league_knows_that_it_is_on_https(proxy):
    response = proxy.get("/admin/login/", headers={"X_Forwarded_Proto": "http"})
    assert response.status_code == 200
    assert "Secure" in response.headers["Set-Cookie"]


def test_no_spelling_of_the_header_changes_a_callers_address(proxy, owner):
    spellings = ["X-Forwarded-For", "X_Forwarded_For", "X-Forwarded_For", "x_forwarded-for"] * 2
    statuses = [
        proxy.post("/api/v1/players", json={}, headers={name: f"192.0.2.{n}"}).status_code
        for n, name in enumerate(spellings)
    ]
    assert statuses == [201] * (NEW_PLAYERS - 1) + [429] * (len(spellings) - NEW_PLAYERS + 1)


@pytest.fixture
def tls():
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def test_a_change_is_pushed_through_the_proxy(proxy, tls, owner):
    site = f"localhost:{proxy.base_url.port}"
    topic = f"groups/{owner.post('/groups', {'name': 'Class'})['id']}"
    with connect(f"wss://{site}/api/v1/live", ssl=tls, origin=f"https://{site}", proxy=None) as wss:
        watcher = Socket(wss)
        before = watcher.subscribe(topic, owner)
        owner.call("PUT", f"/{topic}", {"name": "Club"})
        assert watcher.until()["revision"] != before["revision"]


def test_stalled_uploads_hold_no_web_thread(proxy, tls):
    with ExitStack() as stack:
        for _ in range(8):
            plain = socket.create_connection(("127.0.0.1", proxy.base_url.port))
            upload = stack.enter_context(tls.wrap_socket(plain, server_hostname="localhost"))
            upload.sendall(
                b"POST /api/v1/tokens HTTP/1.1\r\nHost: localhost\r\n"
                b"Content-Type: application/json\r\nContent-Length: 60000\r\n\r\n" + b" " * 50_000
            )
        assert [proxy.get("/healthz").status_code for _ in range(5)] == [200] * 5

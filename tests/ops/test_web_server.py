"""What a client with no token can make a web process hold, and how it is refused."""

import json
import socket
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import psutil
import pytest
from websockets.frames import Opcode

from ops.web.http import MAX_HEAD_BYTES, MAX_HEADERS
from tests.live.sockets import socket_to
from tests.live.unfinished import frame, is_closed, unfinished_messages
from tests.live.web import web_server
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e

PER_ADDRESS, BUFFERED = 30, 1_000_000
GET = b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n"
POST = b"POST /api/v1/players HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
LARGE = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
GET_LARGE = GET.replace(b"/healthz", LARGE.encode()) + b"\r\n"


@pytest.fixture(scope="module")
def web(embedded_service):
    constants = {
        "ops.web.http.MAX_CONNECTIONS_PER_ADDRESS": PER_ADDRESS,
        "ops.web.http.MAX_BUFFERED_BYTES": BUFFERED,
    }
    with web_server(embedded_service, constants, PATIENCE_THROTTLE="on") as web:
        (web.worker,) = psutil.Process(web.process.pid).children()
        yield web
        assert web.log.read_text() == ""


@pytest.fixture
def connect(web):
    def connect(sending=b""):
        client = stack.enter_context(socket.socket())
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        client.settimeout(30)
        client.connect(("127.0.0.1", web.port))
        with suppress(ConnectionError):
            client.sendall(sending)
        return client

    with ExitStack() as stack:
        yield connect
    wait_for(lambda: len(web.worker.connections()) <= 2)  # the listener's and `web.http`'s


def reply_on(client):
    with HTTPResponse(client) as response:
        response.begin()
        return response.status, json.loads(response.read())


def test_unfinished_messages_are_closed_and_not_held(web):
    before = web.worker.memory_info().rss
    with unfinished_messages(web.port, count=200) as sockets:
        assert all(map(is_closed, sockets))
        assert web.worker.memory_info().rss - before < 50_000_000
    with socket_to(web) as bystander:
        assert "revision" in bystander.subscribe("standings")


@pytest.mark.parametrize(
    "repeated",
    [frame(Opcode.CONT, b"x" * 100, fin=False), frame(Opcode.CONT, fin=False), frame(Opcode.PING)],
    ids=["parts", "empty parts", "pings"],
)
def test_a_message_cannot_go_on_in_small_frames(web, repeated):
    pieces = [frame(Opcode.TEXT, fin=False), repeated * 1000]
    with unfinished_messages(web.port, 1, pieces) as (client,):
        assert is_closed(client)


def test_a_text_that_is_not_utf8_is_explained(web):
    with socket_to(web) as client:
        client.connection.send(b"\xff", text=True)
        assert client.until()["code"] == "malformed_message"


def test_the_largest_head_is_served_again_and_again(connect):
    head = (GET + b"A: b\r\n" * (MAX_HEADERS - 2) + b"B: ").ljust(MAX_HEAD_BYTES - 4, b"c")
    client = connect()
    for _ in range(2):
        client.sendall(head + b"\r\n\r\n")
        assert reply_on(client)[0] == 200


@pytest.mark.parametrize(
    ("sending", "status", "code"),
    [
        ((GET + b"A: ").ljust(MAX_HEAD_BYTES + 1, b"b"), 431, "headers_too_large"),
        (b"GET /".ljust(MAX_HEAD_BYTES + 1, b"a"), 431, "headers_too_large"),
        (GET + b"A: b\r\n" * MAX_HEADERS + b"\r\n", 431, "headers_too_large"),
        (
            POST + b"Transfer-Encoding: chunked\r\n\r\n0\r\nA: ".ljust(2 * MAX_HEAD_BYTES, b"b"),
            431,
            "headers_too_large",
        ),
        (b"\x16\x03\x01 as TLS begins", 400, "bad_request"),
    ],
    ids=["header", "url", "count", "trailer", "nonsense"],
)
def test_a_head_that_is_too_large_or_unreadable_is_told_so(connect, sending, status, code):
    client = connect(sending)
    got, problem = reply_on(client)
    assert (got, problem["code"], is_closed(client)) == (status, code, True)


def test_two_pipelined_requests_are_answered_and_the_rest_must_be_sent_again(connect):
    with connect((GET + b"\r\n") * 100).makefile("rb") as replies:
        assert replies.read().count(b"HTTP/1.1 200") == 2


def test_a_download_with_a_request_behind_it_ends_when_its_reader_leaves(web, connect):
    client = connect(GET_LARGE * 2)
    assert client.recv(12) == b"HTTP/1.1 200"
    client.close()
    wait_for(lambda: not any("swagger" in each.path for each in web.worker.open_files()))


def test_an_offer_of_http2_is_ignored_and_the_body_is_kept(connect):
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAEA\r\n"
    client = connect(POST + offer + b"Content-Length: 1\r\n\r\n{")
    assert reply_on(client)[1]["code"] == "malformed_json"
    client.sendall(POST + offer + b"Content-Length: 2\r\n\r\n{}")
    assert reply_on(client)[0] == 201


@pytest.mark.parametrize(
    "begun",
    [POST + b"Content-Length: 250000\r\n\r\n" + b" " * 200_000, GET_LARGE],
    ids=["bodies", "replies"],
)
def test_the_longest_stalled_make_way_when_too_much_is_buffered(web, connect, begun):
    def still_open():
        peers = [each.raddr for each in web.worker.connections()]
        return [client for client in stalled if client.getsockname() in peers]

    idle, stalled = connect(), [connect(begun) for _ in range(20)]
    idle.sendall(GET + b"\r\n")
    assert reply_on(idle)[0] == 200
    wait_for(lambda: 0 < len(still_open()) <= BUFFERED // 128_000)
    idle.sendall(POST + b"Content-Length: 200000\r\n\r\n" + b"{}".ljust(200_000))
    assert reply_on(idle)[0] == 201


def test_an_address_has_only_so_many_connections(web, connect):
    assert web.http.get("/healthz").is_success  # which stays open
    held = [connect(GET + b"\r\n") for _ in range(PER_ADDRESS - 1)]
    assert {reply_on(each)[0] for each in held} == {200}
    assert is_closed(connect())
    held[0].close()
    wait_for(lambda: reply_on(connect(GET + b"\r\n")), ignoring=ConnectionError)

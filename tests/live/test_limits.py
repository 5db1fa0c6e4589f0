"""Handshakes and messages that are refused, and readers that fall behind."""

import json
import socket as sockets
from contextlib import ExitStack, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from api.live.application import MAX_SOCKETS_PER_ADDRESS
from api.live.connections import MAX_TOPICS
from common.sockets import MAX_MESSAGE_BYTES, MAX_MESSAGES
from tests.live.sockets import SECONDS, socket_to
from tests.live.web import web_server
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e

PER_ADDRESS, IN_ALL = 3, 5
FRIEND = "https://friend.example"


@pytest.fixture(scope="module")
def web(embedded_service):
    constants = {
        "api.live.application.MAX_SOCKETS_PER_ADDRESS": PER_ADDRESS,
        "api.live.connections.HEARTBEAT_SECONDS": 0.2,
        "common.sockets.MESSAGE_WINDOW_SECONDS": 3600,
    }
    variables = {"PATIENCE_THROTTLE": "on", "PATIENCE_PROXIES": "1"}
    with web_server(embedded_service, constants, PATIENCE_CORS_ORIGINS=FRIEND, **variables) as web:
        yield web
        assert web.log.read_text() == ""


@pytest.fixture
def socket(embedded_service):
    with socket_to(embedded_service) as socket:
        yield socket


def coming_from(number):
    return {"additional_headers": {"X-Forwarded-For": f"192.0.2.{number}"}}


def refusal(service, **options):
    with pytest.raises(InvalidStatus) as refused, socket_to(service, **options):
        pass
    response = refused.value.response
    assert response.headers["Content-Type"] == "application/problem+json"
    return response.status_code, json.loads(response.body)["code"]


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until(lambda message: False)
    return closed.value.rcvd.code


@pytest.mark.parametrize(
    "text",
    [
        *("", "{", "[]", "null", "[" * 1000, b"\xff", '{"subscribe": "\\ud800"}'),
        *('{"subscribe": 1}', '{"subscribe": "standings", "token": 1}', '{"unsubscribe": []}'),
    ],
    ids=lambda text: repr(text[:40]),
)
def test_an_unreadable_message_is_explained_and_the_socket_goes_on(socket, text):
    socket.connection.send(text)
    answer = socket.until()
    assert (answer["code"], "subscribe" in answer["detail"]) == ("malformed_message", True)
    assert "revision" in socket.subscribe("standings")


def test_an_unknown_token_is_refused_even_for_a_public_topic(socket):
    socket.send(subscribe="standings", token="pl_unknown")
    answer = socket.until()
    assert (answer["code"], "token" in answer["detail"]) == ("not_found", True)


def test_a_long_message_closes_the_socket(socket):
    socket.connection.send('{"subscribe": "standings"}'.ljust(MAX_MESSAGE_BYTES))
    assert "revision" in socket.until()
    socket.connection.send(" " * (MAX_MESSAGE_BYTES + 1))
    assert close_code(socket) == 1009


def test_a_socket_has_only_so_many_topics(embedded_service, socket):
    owner = embedded_service.api().guest()
    groups = [owner.post("/groups", {"name": "Class"}) for _ in range(MAX_TOPICS)]
    topics = [f"groups/{group['id']}" for group in groups]
    assert all("revision" in socket.subscribe(topic, owner) for topic in [*topics, topics[0]])
    assert socket.subscribe("standings")["code"] == "too_many_topics"
    socket.send(unsubscribe=topics[0])
    assert "revision" in socket.subscribe("standings")


def test_a_flood_of_messages_closes_the_socket(web):
    with socket_to(web, **coming_from(1)) as socket:
        for _ in range(MAX_MESSAGES - 1):
            socket.send(unsubscribe="standings")
        assert "revision" in socket.subscribe("standings")
        socket.send(unsubscribe="standings")
        assert close_code(socket) == 1008


def test_an_idle_socket_gets_heartbeats(web):
    with socket_to(web, **coming_from(2)) as socket:
        beats = [json.loads(socket.connection.recv(SECONDS)) for _ in range(2)]
    assert beats == [{"heartbeat": True}] * 2


def test_an_address_has_only_so_many_sockets(web):
    assert MAX_SOCKETS_PER_ADDRESS >= 2 * 200  # a school, with two tabs each
    with ExitStack() as stack:
        held = [stack.enter_context(socket_to(web, **coming_from(3))) for _ in range(PER_ADDRESS)]
        assert refusal(web, **coming_from(3)) == (429, "too_many_sockets")
        stack.enter_context(socket_to(web, **coming_from(4)))
        held[0].connection.close()
        again = wait_for(
            lambda: stack.enter_context(socket_to(web, **coming_from(3))), ignoring=InvalidStatus
        )
        assert "revision" in again.subscribe("standings")


def test_only_the_leagues_own_pages_and_listed_sites_may_connect(web):
    for number, origin in enumerate((f"http://127.0.0.1:{web.port}", FRIEND), start=5):
        with socket_to(web, origin=origin, **coming_from(number)) as socket:
            assert "revision" in socket.subscribe("standings")
    for origin in ("https://stranger.example", "null"):
        assert refusal(web, origin=origin) == (403, "unknown_origin")
    assert refusal(web, path="/api/v1/other") == (404, "not_found")


def test_a_full_process_refuses_sockets_and_answers_requests(embedded_service):
    constants = {
        "ops.open_files.MAX_SOCKETS": IN_ALL,
        "api.live.application.MAX_SOCKETS_PER_ADDRESS": 1,
    }
    with web_server(embedded_service, constants) as web, ExitStack() as stack:
        for _ in range(IN_ALL):  # from one address, since limits are off
            stack.enter_context(socket_to(web))
        assert refusal(web) == (503, "busy")
        assert web.api().get("/rulesets")["results"]


def test_a_reader_that_falls_behind_is_dropped(embedded_service):
    with web_server(embedded_service, {"api.live.connections.SEND_SECONDS": 0.2}) as web:
        (process,) = psutil.Process(web.process.pid).children()
        raw = sockets.socket()
        raw.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2048)
        raw.connect(("127.0.0.1", web.port))
        address = raw.getsockname()
        with socket_to(web, sock=raw, max_queue=1, close_timeout=0, ping_interval=None) as socket:
            with suppress(ConnectionClosed):
                for number in range(600):  # each refusal repeats its long name, and none is read
                    socket.send(subscribe=f"{number:0900}")
            wait_for(lambda: address not in [each.raddr for each in process.connections()])
        assert web.log.read_text() == ""

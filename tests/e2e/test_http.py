"""What only a real web server can show."""

import select
import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e
JSON = {"Content-Type": "application/json"}


@pytest.fixture
def connection(embedded_service):
    with closing(HTTPConnection("127.0.0.1", embedded_service.port, timeout=30)) as connection:
        yield connection


def test_a_chunked_body_is_read(embedded_service):
    player = embedded_service.api().guest()
    chunks = iter([b'{"ruleset": "accordion",', b' "number": 24}'])
    assert player.send("POST", "/attempts", content=chunks, headers=JSON).json()["number"] == 24


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("megabytes", [1, 30])
def test_a_huge_body_is_told_its_limit(embedded_service, megabytes, chunked):
    pieces = [b" " * 2**20] * megabytes
    body = iter(pieces) if chunked else b"".join(pieces)
    api = embedded_service.api()
    response = api.send("POST", "/players", content=body, headers=JSON)
    assert (response.status_code, response.headers.get("Connection")) == (413, "close")
    assert api.get("/rulesets")["results"]


@pytest.mark.parametrize("framing", [{"Content-Length": 2**30}, {"Transfer-Encoding": "chunked"}])
@pytest.mark.parametrize(("path", "status"), [("/api/v1/attempts", 401), ("/api/v1/nothing", 404)])
def test_a_refusal_does_not_wait_for_a_long_body_and_says_it_hangs_up(
    connection, path, status, framing
):
    connection.request("POST", path, headers=JSON | framing)
    response = connection.getresponse()
    assert (response.status, response.getheader("Connection")) == (status, "close")


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("POST", "/api/v1/attempts", 401), ("POST", "/api/v1/nothing", 404), ("GET", "/healthz", 200)],
)
def test_a_short_body_that_no_view_reads_leaves_the_connection_usable(
    connection, method, path, status
):
    body = b" " * 100_000
    connection.request(method, path, headers=JSON | {"Content-Length": len(body)})
    first_socket = connection.sock
    select.select([first_socket], [], [], 0.2)  # lets a server that answers early do so
    connection.send(body)
    with connection.getresponse() as response:
        assert response.status == status
        response.read()
    connection.request("GET", "/healthz")
    assert connection.sock is first_socket
    assert connection.getresponse().status == 200


@pytest.mark.parametrize(("path", "status"), [("/api/v1/players", 201), ("/admin/login/", 403)])
def test_a_length_may_have_any_number_of_leading_zeros(connection, path, status):
    connection.request("POST", path, b"{}", JSON | {"Content-Length": "2".zfill(5000)})
    assert connection.getresponse().status == status


def test_abandoned_bodies_hold_no_thread(embedded_service):
    for _ in range(20):  # more than the service has threads
        with socket.create_connection(("127.0.0.1", embedded_service.port), timeout=30) as upload:
            upload.sendall(b"POST /api/v1/attempts HTTP/1.1\r\nHost: 127.0.0.1\r\n")
            upload.sendall(b"Content-Length: 100\r\n\r\n{")
            select.select([upload], [], [], 0.02)
    assert embedded_service.api().get("/rulesets")["results"]


def test_a_board_streams_as_a_file(service):
    player = service.api().guest()
    challenge = player.get("/challenges")["results"][1]["id"]
    player.submit(challenge, [])
    wait_for(lambda: player.board(challenge)["me"])
    assert (
        player.player["name"] in player.send("GET", f"/challenges/{challenge}/leaderboard.csv").text
    )

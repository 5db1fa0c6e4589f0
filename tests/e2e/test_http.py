"""What only a real web server can show."""

import json
import select
import socket
import sys
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import psutil
import pytest
from django.contrib.staticfiles.finders import find

from ops.gateway import THREADS
from tests.live.web import web_server
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e
JSON = {"Content-Type": "application/json"}
POST = b"POST /api/v1/players HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
HALF_A_BODY = POST + b"Content-Length: 100\r\n\r\n{"
HALF_A_CHUNK = POST + b"Transfer-Encoding: chunked\r\n\r\n64\r\n{"
LARGE = "drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
A_LARGE_FILE = f"GET /static/{LARGE} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode()


@pytest.fixture(scope="module")
def impatient(embedded_service):
    """A web server whose deadlines are a second each."""
    deadlines = ["ops.gateway.BODY_SECONDS", "ops.web.http.HEADER_SECONDS"]
    deadlines += ["ops.web.server.IDLE_SECONDS", "ops.web.server.READ_SECONDS"]
    with web_server(embedded_service, dict.fromkeys(deadlines, 1)) as web:
        yield web
        assert web.log.read_text() == ""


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


@pytest.mark.parametrize(("path", "status"), [("/api/v1/attempts", 401), ("/api/v1/nothing", 404)])
def test_a_refusal_does_not_wait_for_a_long_body_and_says_it_hangs_up(connection, path, status):
    connection.request("POST", path, headers=JSON | {"Content-Length": 2**30})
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


@contextmanager
def stalled(server, begun):
    """A client that sends this much and no more, and reads next to nothing."""
    with socket.socket() as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        client.settimeout(60)
        client.connect(("127.0.0.1", server.port))
        client.sendall(begun)
        yield client


@pytest.mark.parametrize("begun", [HALF_A_BODY, HALF_A_CHUNK, A_LARGE_FILE])
def test_stalled_clients_hold_no_thread(embedded_service, begun):
    with ExitStack() as stack:
        clients = [stack.enter_context(stalled(embedded_service, begun)) for _ in range(20)]
        assert len(clients) > THREADS
        assert embedded_service.api().send("GET", "/standings.csv", timeout=20).is_success


@pytest.mark.parametrize("begun", [b"", b"\r\n", b"GET /healthz HTTP/1.1\r\nHo"])
def test_slow_headers_have_a_deadline(impatient, begun):
    with stalled(impatient, begun) as client:
        assert client.recv(1) == b""


@pytest.mark.parametrize("begun", [HALF_A_BODY, HALF_A_CHUNK])
def test_a_slow_body_has_a_deadline(impatient, begun):
    with stalled(impatient, begun) as client, client.makefile("rb") as reply:
        head, _, body = reply.read().partition(b"\r\n\r\n")
    assert (head.split()[1], json.loads(body)["code"]) == (b"408", "too_slow")


@pytest.mark.skipif(sys.platform != "linux", reason="the kernel keeps this deadline")
def test_a_slow_reader_has_a_deadline_and_can_tell_that_it_was_cut_off(impatient):
    (web,) = psutil.Process(impatient.process.pid).children()
    with stalled(impatient, A_LARGE_FILE) as client, client.makefile("rb") as reply:
        assert b"200" in reply.readline()
        wait_for(lambda: client.getsockname() not in [each.raddr for each in web.connections()])
        wait_for(lambda: not any("swagger" in each.path for each in web.open_files()))
        with pytest.raises(ConnectionResetError):
            reply.read()


def test_a_large_file_arrives_whole(embedded_service):
    assert embedded_service.http.get(f"/static/{LARGE}").content == Path(find(LARGE)).read_bytes()


def test_a_body_that_is_cut_short_is_not_acted_on(embedded_service):
    whole_json = POST + b"Content-Length: 9\r\n\r\n{}"
    with stalled(embedded_service, whole_json) as client, client.makefile("rb") as reply:
        client.shutdown(socket.SHUT_WR)
        assert b"token" not in reply.read()


def test_headers_and_paths_reach_django_as_under_wsgi(connection):
    connection.putrequest("GET", "/api/v1/%72ulesets")
    connection.putheader("Accept-Encoding", "gzip")  # after the library's own `identity`
    connection.putheader("If_None_Match", "*")  # not the header that it looks like
    connection.endheaders()
    response = connection.getresponse()
    assert (response.status, response.getheader("Content-Encoding")) == (200, "gzip")


def test_a_board_streams_as_a_file(service):
    player = service.api().guest()
    challenge = player.get("/challenges")["results"][1]["id"]
    player.submit(challenge, [])
    wait_for(lambda: player.board(challenge)["me"])
    assert (
        player.player["name"] in player.send("GET", f"/challenges/{challenge}/leaderboard.csv").text
    )

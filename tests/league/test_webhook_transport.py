"""Names, proxies and certificates. Every address is one of the test's own servers on loopback."""

import os
import select
import socket
import ssl
import subprocess
from contextlib import suppress
from http.server import BaseHTTPRequestHandler

import pytest

from notifications.webhooks import transport
from tests.ops.processes import require_program
from tests.support.webhooks import Endpoint

SERVING, DEAF = "127.0.0.1", "127.0.0.2"


@pytest.fixture(autouse=True)
def names(settings, monkeypatch):
    """The only names that there are. The machine's own proxy and authorities are set aside."""
    settings.PRIVATE_WEBHOOKS = False
    for variable in list(os.environ):
        if variable.upper().endswith(("_PROXY", "_CA_BUNDLE", "SSL_CERT_FILE")):
            monkeypatch.delenv(variable)
    names = {"chat.test": [SERVING], SERVING: [SERVING], DEAF: [DEAF]}

    def look_up(host, port, *_, **__):
        if host not in names:
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (each, port)) for each in names[host]]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return names


@pytest.fixture
def public(monkeypatch):
    """Loopback stands in for public addresses."""
    check = transport.filter_host
    monkeypatch.setattr(transport, "filter_host", lambda *to, **_: check(*to, allow_loopback=True))


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "chat.pem"
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=chat.test"
    options += " -addext subjectAltName=DNS:chat.test"
    command = [require_program("openssl"), *options.split(), "-keyout", path, "-out", path]
    subprocess.run(command, check=True, capture_output=True)
    return str(path)


@pytest.fixture
def site(certificate):
    site, context = Endpoint(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    site.socket = context.wrap_socket(site.socket, server_side=True)
    site.address = f"https://chat.test:{site.server_port}/secret-path"
    with site:
        yield site


@pytest.fixture
def trusted(certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", certificate)


@pytest.fixture
def proxy(site, monkeypatch):
    """Whatever it is asked for, it tunnels to the site."""

    class Tunnel(BaseHTTPRequestHandler):
        def do_CONNECT(self):
            proxy.asked.append((self.path.rpartition(":")[0], self.headers["Proxy-Authorization"]))
            self.wfile.write(b"HTTP/1.1 %d \r\n\r\n" % proxy.status)
            with socket.create_connection(site.server_address) as far, suppress(ConnectionError):
                ends = {far: self.connection, self.connection: far}
                while data := (end := select.select(ends, [], [])[0][0]).recv(65536):
                    ends[end].sendall(data)

    with Endpoint() as proxy:
        proxy.RequestHandlerClass, proxy.asked, proxy.status = Tunnel, [], 200
        monkeypatch.setenv("HTTPS_PROXY", f"http://me:secret@{SERVING}:{proxy.server_port}")
        yield proxy


def post(address):
    return transport.post(address, b"{}", {}).text


def test_the_next_address_is_tried_when_one_takes_no_connection(names, public, trusted, site):
    names["chat.test"] = [DEAF, SERVING]
    with socket.socket() as deaf:
        deaf.bind((DEAF, site.server_port))
        assert post(site.address) == "204 No Content"
    assert site.received[0].headers["Host"] == f"chat.test:{site.server_port}"


def test_a_message_that_was_sent_goes_to_no_second_address(names, public, trusted, site):
    names["chat.test"], site.answer = [SERVING] * 2, lambda stream: None
    assert (post(site.address).startswith("No reply"), len(site.received)) == (True, 1)


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"])
def test_an_authority_can_be_added(names, public, site, certificate, monkeypatch, variable):
    assert "certificate" in post(site.address)
    monkeypatch.setenv(variable, certificate)
    assert post(site.address) == "204 No Content"
    names["other.test"] = [SERVING]
    assert "certificate" in post(site.address.replace("chat.test", "other.test"))


def test_a_proxy_is_given_the_address_that_was_checked(names, public, trusted, site, proxy):
    assert post(site.address) == "204 No Content"
    assert proxy.asked == [(SERVING, "Basic bWU6c2VjcmV0")]
    names["other.test"] = [SERVING]
    assert "certificate" in post(site.address.replace("chat.test", "other.test"))


def test_a_plain_proxy_is_too(public, monkeypatch):
    with Endpoint() as proxy:
        monkeypatch.setenv("HTTP_PROXY", f"http://{SERVING}:{proxy.server_port}")
        post(f"http://chat.test:{proxy.server_port}/a")
    assert proxy.received[0].path == f"http://{SERVING}:{proxy.server_port}/a"


@pytest.mark.parametrize(
    ("host", "reason"), [("chat.test", "private"), (SERVING, "private"), ("other.test", "unknown")]
)
def test_a_proxy_is_no_way_to_a_private_address(trusted, site, proxy, host, reason):
    assert reason in post(site.address.replace("chat.test", host))
    assert proxy.asked == site.received == []


def test_a_proxy_is_given_a_known_chats_name(names, trusted, site, proxy, monkeypatch):
    monkeypatch.setattr(transport, "CHAT_HOSTS", ("chat.test",))
    del names["chat.test"]  # as on a network whose only way out is the proxy
    assert (post(site.address), proxy.asked[0][0]) == ("204 No Content", "chat.test")


def test_no_proxy_goes_by_the_name(public, trusted, site, proxy, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "chat.test")
    assert (post(site.address), proxy.asked) == ("204 No Content", [])


def test_a_proxys_refusal_is_not_taken_for_the_sites(public, site, proxy):
    proxy.status = 403
    reply = transport.post(site.address, b"{}", {})
    assert (reply.status, "proxy" in reply.text) == (0, True)

"""One POST to an address that we cannot trust, bounded in time and in size."""

import http.client
import logging
import os
import socket
import time
from contextlib import suppress
from datetime import timedelta
from threading import Timer
from typing import Any, NamedTuple

import requests
import urllib3
from django.conf import settings
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext_lazy as _
from requests.adapters import HTTPAdapter
from requests_hardened.ip_filter import InvalidIPAddress, filter_host  # type: ignore[import-untyped]
from urllib3.exceptions import MaxRetryError
from urllib3.util import Url, create_urllib3_context, parse_url

CONNECT_SECONDS = 5
REPLY_SECONDS = 15
REPLY_BYTES = 1000
REPLY_CHARACTERS = 200  # that are kept
LONGEST_PAUSE = timedelta(days=1)
ADDRESSES_PER_FAMILY = 3  # so that trying them all fits in a webhook's lease
# No stranger can point these at our network. So a proxy gets the name, which it may insist on.
CHAT_HOSTS = ("hooks.slack.com", "discord.com", "discordapp.com", "api.telegram.org")
PUSH_HOSTS = ("fcm.googleapis.com", "updates.push.services.mozilla.com", "web.push.apple.com")

# Our own words, since the libraries' messages quote the address.
_FAULTS = {
    InvalidIPAddress: _("Not sent: the address is private, and PATIENCE_PRIVATE_WEBHOOKS is off."),
    requests.exceptions.SSLError: _("No secure connection: check the site's certificate."),
    requests.exceptions.ProxyError: _("Not sent: the proxy is away, or refused to connect."),
    socket.gaierror: _("Not sent: the host is unknown."),
    requests.Timeout: _("No reply in time."),
    ValueError: _("Not sent: the address is not valid."),
    Exception: _("No reply: the host is unknown, or the connection failed."),
}

for _library in ("urllib3", "requests_hardened"):  # their warnings quote the address too
    logging.getLogger(_library).setLevel(logging.ERROR)


class Reply(NamedTuple):
    text: str
    status: int = 0  # if there was none
    pause: timedelta = timedelta()  # that it asks for before the next
    body: bytes = b""  # the start of a refusal

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300


def post(address: str, body: bytes, headers: dict[str, str], *, is_push: bool = False) -> Reply:
    """Any guest can give a push address, so trusting administrators' webhooks must not open it."""
    may_be_private = settings.PRIVATE_PUSH if is_push else settings.PRIVATE_WEBHOOKS
    try:
        url = parse_url(address)
        proxies = requests.utils.get_environ_proxies(address)
        proxy = requests.utils.select_proxy(address, proxies)
        *others, last = [url.host or ""] if may_be_private else _hosts_to_try(url, proxy)
        for host in others:
            try:
                return _post_to(host, url, proxy, body, headers)
            except requests.ConnectionError as error:
                if not isinstance(error.args[0], MaxRetryError):  # else it never connected
                    raise
        return _post_to(last, url, proxy, body, headers)
    except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
        return Reply(next(str(text) for kind, text in _FAULTS.items() if isinstance(error, kind)))


def _hosts_to_try(url: Url, proxy: str | None) -> list[str]:
    """The name's public addresses. A proxy too is given those, or it would go wherever DNS said."""
    name = url.host or ""
    if proxy and url.scheme == "https" and name in (*CHAT_HOSTS, *PUSH_HOSTS):
        return [name]
    found: dict[int, list[str]] = {}
    for family, *_rest, where in socket.getaddrinfo(
        name.strip("[]"), None, type=socket.SOCK_STREAM
    ):
        with suppress(InvalidIPAddress):
            public = filter_host(where[0], None, allow_loopback=False)
            found.setdefault(family, []).append(public)
    if not found:
        raise InvalidIPAddress
    return [host for hosts in found.values() for host in hosts[:ADDRESSES_PER_FAMILY]]


def _post_to(host: str, url: Url, proxy: str | None, body: bytes, headers: dict[str, str]) -> Reply:
    with _Session(url) as session:
        response = session.post(
            url._replace(host=host).url,
            body,
            headers={"Host": url.netloc or "", **headers},
            proxies={"all": proxy} if proxy else {},
            timeout=(CONNECT_SECONDS, REPLY_SECONDS),
            allow_redirects=False,
        )
        with response:
            return _read(response)


def _read(response: requests.Response) -> Reply:
    status = response.status_code
    reply = Reply(summary(status), status, _pause(response))
    if reply.is_success:
        return reply  # its body might repeat a player's name
    start = b""
    with suppress(urllib3.exceptions.HTTPError):
        start = response.raw.read(REPLY_BYTES)
    return reply._replace(text=summary(status, start.decode(errors="replace")), body=start)


def summary(status: int, words: str = "") -> str:
    text = f"{status} {http.client.responses.get(status, '')}".strip()
    words = "".join(c if c.isprintable() else " " for c in words[:REPLY_CHARACTERS]).strip()
    return f"{text}: {words}" if words else text


def _pause(response: requests.Response) -> timedelta:
    """`Retry-After` is seconds or a date. Discord also says when its limit is used up."""
    headers = response.headers
    value = headers.get("Retry-After", "") if response.status_code >= 300 else ""
    if not value and headers.get("X-RateLimit-Remaining") == "0":
        value = headers.get("X-RateLimit-Reset-After", "")
    try:
        seconds = float(value)
    except ValueError:
        seconds = (parse_http_date_safe(value) or 0) - time.time()
    return pause_of(seconds)


def pause_of(seconds: float) -> timedelta:
    return timedelta(seconds=max(0, min(seconds, LONGEST_PAUSE.total_seconds())))


class _Session(requests.Session):
    def __init__(self, url: Url) -> None:
        super().__init__()
        self.trust_env = False  # it would choose a proxy by the address, and send .netrc's secrets
        self.verify = os.getenv("REQUESTS_CA_BUNDLE") or os.getenv("CURL_CA_BUNDLE") or True
        self.stream = True
        self.headers.update({"User-Agent": "Patience-League", "Accept-Encoding": "identity"})
        self.mount(f"{url.scheme}://", _Adapter(url))

    def get_redirect_target(self, resp: requests.Response) -> None:
        """Else requests reads the whole body of a redirect, even one that it does not follow."""


class _Adapter(HTTPAdapter):
    """Whichever address it connects to, the certificate must be for the name."""

    def __init__(self, url: Url) -> None:
        super().__init__()
        self._tls: dict[str, Any] = {}
        if url.scheme == "https":  # the context adds the system's authorities, and SSL_CERT_FILE
            self._tls = {"server_hostname": url.host, "ssl_context": create_urllib3_context()}
            self._tls["ssl_context"].load_default_certs()

    def build_connection_pool_key_attributes(self, *args: Any, **options: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **options)
        return host, {**pool, **self._tls}

    def get_connection_with_tls_context(self, *args: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **options)
        pool.ConnectionCls = _SecureConnection if pool.scheme == "https" else _Connection
        return pool


class _TimedResponse(http.client.HTTPResponse):
    """The timeout in requests is for each read, so a reply that trickles in would never end."""

    def __init__(self, sock: socket.socket, *args: Any, **options: Any) -> None:
        super().__init__(sock, *args, **options)
        self._timer = Timer(REPLY_SECONDS + 1, _hang_up, [sock])
        self._timer.daemon = True
        self._timer.start()

    def close(self) -> None:
        self._timer.cancel()
        super().close()


def _hang_up(sock: socket.socket) -> None:
    """Through a copy, since TLS inside a proxy's TLS is not a real socket."""
    with (
        suppress(OSError),
        socket.fromfd(sock.fileno(), socket.AF_INET, socket.SOCK_STREAM) as copy,
    ):
        copy.shutdown(socket.SHUT_RDWR)


class _Connection(urllib3.connection.HTTPConnection):
    response_class = _TimedResponse


class _SecureConnection(urllib3.connection.HTTPSConnection):
    response_class = _TimedResponse

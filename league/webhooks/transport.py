"""One POST to an address that we cannot trust, bounded in time and in size."""

import http.client
import logging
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
from requests_hardened import Config, HTTPSession  # type: ignore[import-untyped]
from requests_hardened.ip_filter import InvalidIPAddress  # type: ignore[import-untyped]

CONNECT_SECONDS = 5
REPLY_SECONDS = 15
REPLY_BYTES = 200
LONGEST_RETRY_AFTER = timedelta(days=1)

# Our own words, since the libraries' messages quote the address.
_FAULTS = {
    InvalidIPAddress: "Not sent: the address is private, and PATIENCE_PRIVATE_WEBHOOKS is off.",
    requests.exceptions.SSLError: "No secure connection: check the site's certificate.",
    requests.Timeout: "No reply in time.",
    ValueError: "Not sent: the address is not valid.",
    Exception: "No reply: the host is unknown, or the connection failed.",
}

logging.getLogger("urllib3").setLevel(logging.ERROR)  # its warnings quote the address too


class Reply(NamedTuple):
    text: str
    status: int = 0  # if there was none
    retry_after: timedelta = timedelta()

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300


def post(address: str, body: bytes, headers: dict[str, str]) -> Reply:
    try:
        with _Session() as session, session.post(address, body, headers=headers) as response:
            return _read(response)
    except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
        return Reply(next(text for kind, text in _FAULTS.items() if isinstance(error, kind)))


def _read(response: requests.Response) -> Reply:
    status = response.status_code
    reply = Reply(f"{status} {http.client.responses.get(status, '')}".strip(), status)
    if reply.is_success:
        return reply  # its body might repeat a player's name
    start = b""
    with suppress(urllib3.exceptions.HTTPError):
        start = response.raw.read(REPLY_BYTES)
    words = "".join(c if c.isprintable() else " " for c in start.decode(errors="replace")).strip()
    text = f"{reply.text}: {words}" if words else reply.text
    return Reply(text, status, _retry_after(response.headers.get("Retry-After", "").strip()))


def _retry_after(value: str) -> timedelta:
    """It is seconds or a date."""
    seconds = (
        float(value) if value.isdecimal() else (parse_http_date_safe(value) or 0) - time.time()
    )
    return timedelta(seconds=max(0, min(seconds, LONGEST_RETRY_AFTER.total_seconds())))


class _Session(HTTPSession):  # type: ignore[misc]
    """It checks the address that a host resolves to, and connects to that very one."""

    def __init__(self) -> None:
        config = Config(
            ip_filter_enable=not settings.PRIVATE_WEBHOOKS,
            ip_filter_allow_loopback_ips=False,
            never_redirect=True,
            default_timeout=(CONNECT_SECONDS, REPLY_SECONDS),
        )
        super().__init__(config)
        self.trust_env = False  # a proxy would connect wherever it was told to
        self.stream = True
        self.headers.update({"User-Agent": "Patience-League", "Accept-Encoding": "identity"})
        adapter: Any
        for adapter in self.adapters.values():
            adapter.poolmanager.pool_classes_by_scheme = {"http": _Pool, "https": _SecurePool}

    def get_redirect_target(self, resp: requests.Response) -> None:
        """Else requests reads the whole body of a redirect, even one that it does not follow."""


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
    with suppress(OSError):
        sock.shutdown(socket.SHUT_RDWR)


class _Pool(urllib3.HTTPConnectionPool):
    class ConnectionCls(urllib3.connection.HTTPConnection):
        response_class = _TimedResponse


class _SecurePool(urllib3.HTTPSConnectionPool):
    class ConnectionCls(urllib3.connection.HTTPSConnection):
        response_class = _TimedResponse

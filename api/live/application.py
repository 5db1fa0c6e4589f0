"""The ASGI application for WebSockets: which handshakes it accepts."""

from collections import Counter
from io import BytesIO

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.http.request import split_domain_port

from api.live.broadcasts import Broadcaster
from api.live.connections import Connection
from common.asgi import Receive, Scope, Send, encode_headers
from common.hosts import known_host
from common.problems import Forbidden, NotFound, Problem, TooFast, Unavailable, problem_response
from common.throttling import client_address

PATH = "/api/v1/live"
MAX_SOCKETS_PER_ADDRESS = 1000


class LiveApplication:
    def __init__(self, max_sockets: int) -> None:
        self._room = max_sockets
        self._open: Counter[str] = Counter()
        self._broadcaster = Broadcaster()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        try:
            address = self._admit(ASGIRequest({**scope, "method": "GET"}, BytesIO()))
        except Problem as problem:
            await _refuse(problem, send)
            return
        self._room -= 1
        self._open[address] += 1
        try:
            await send({"type": "websocket.accept"})
            await Connection(self._broadcaster, address, receive, send).serve()
        finally:
            self._room += 1
            self._open[address] -= 1
            if not self._open[address]:
                del self._open[address]

    def _admit(self, request: HttpRequest) -> str:
        """The caller's address."""
        if request.path != (path := settings.BASE_PATH + PATH):
            raise NotFound(f"socket. It is at {path}")
        _require_known_site(request)
        address = client_address(request)
        if settings.THROTTLE and self._open[address] >= MAX_SOCKETS_PER_ADDRESS:
            detail = f"An address may have {MAX_SOCKETS_PER_ADDRESS} sockets open at most."
            raise TooFast("too_many_sockets", detail, retry_after=30)
        if self._room <= 0:
            raise Unavailable("busy", "There is no room for another socket. Poll.", retry_after=30)
        return address


def _require_known_site(request: HttpRequest) -> None:
    """Browsers let any page open a socket, so this does what CORS does for requests."""
    host, origin = known_host(request), request.headers.get("Origin", "")
    site, _ = split_domain_port(origin.partition("://")[2])
    allowed = ("", settings.PUBLIC_ORIGIN, *settings.CORS_ALLOWED_ORIGINS)
    if site != host and origin not in allowed:
        raise Forbidden("unknown_origin", "This page's site is not in PATIENCE_CORS_ORIGINS.")


async def _refuse(problem: Problem, send: Send) -> None:
    response = problem_response(problem)
    start = {"status": response.status_code, "headers": encode_headers(response.items())}
    await send({"type": "websocket.http.response.start", **start})
    await send({"type": "websocket.http.response.body", "body": response.content})

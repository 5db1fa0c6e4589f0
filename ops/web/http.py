"""Limits that Uvicorn's HTTP lacks: on headers, pipelining, connections and waiting for clients."""

import asyncio
from collections import Counter, OrderedDict

import httptools
from django.conf import settings
from uvicorn.protocols.http.httptools_impl import (
    STATUS_LINE,
    HttpToolsProtocol,
    RequestResponseCycle,
)

from common.hosts import proxies_before
from common.problems import Problem, problem_response
from common.throttling import address_in
from ops.gateway import PART_BYTES

MAX_HEAD_BYTES = 32 * 1024
MAX_HEADERS = 100
HEADER_SECONDS = 30
MAX_CONNECTIONS_PER_ADDRESS = 3000  # a browser opens six
MAX_BUFFERED_BYTES = 32 * 1024 * 1024
WRITE_BUFFER_BYTES = 8 * 1024  # past this, a reply waits for its reader


class HeadTooLarge(Problem):
    status = 431

    def __init__(self) -> None:
        detail = f"The limit is {MAX_HEADERS} headers, and {MAX_HEAD_BYTES} bytes with the URL."
        super().__init__("headers_too_large", detail)


class Buffers:
    """The unfinished requests and unread replies of a process.

    When they are too much, those that have stood still for longest are dropped. That needs no
    address, so it holds behind a proxy, and it spares those that are making progress.
    """

    def __init__(self) -> None:
        self._sizes: OrderedDict[HttpProtocol, int] = OrderedDict()
        self._total = 0

    def record(self, connection: "HttpProtocol", size: int) -> None:
        self._total += size - self._sizes.pop(connection, 0)
        if size:
            self._sizes[connection] = size
        while self._total > MAX_BUFFERED_BYTES:
            stalled, freed = self._sizes.popitem(last=False)
            self._total -= freed
            stalled.drop()


class HttpProtocol(HttpToolsProtocol):
    _buffers = Buffers()
    _open: Counter[str] = Counter()

    _address: str | None = None
    _head_bytes = 0  # since the last part of a request that was passed on
    _body_bytes = 0
    _header_deadline: asyncio.TimerHandle | None = None
    _ahead: RequestResponseCycle | None = None  # the request that a pipelined one waits behind
    _is_refused = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if not self.client:  # it has left already
            transport.abort()
            return
        self._address = address_in({"REMOTE_ADDR": self.client[0]})
        self._open[self._address] += 1
        is_direct = settings.THROTTLE and not proxies_before(self.client[0])
        if is_direct and self._open[self._address] > MAX_CONNECTIONS_PER_ADDRESS:
            transport.abort()
            return
        transport.set_write_buffer_limits(WRITE_BUFFER_BYTES)
        self.timeout_keep_alive_task = self.loop.call_later(
            self.timeout_keep_alive, transport.close
        )

    def connection_lost(self, exc: Exception | None) -> None:
        if self._ahead and not self._ahead.response_complete:  # Uvicorn tells only the last
            self._ahead.disconnected = True
            self._ahead.message_event.set()
        super().connection_lost(exc)
        self._release()

    def drop(self) -> None:
        self.transport.abort()
        if self.cycle:  # free the body now: the connection closes only on a later loop turn
            self.cycle.disconnected, self.cycle.body = True, bytearray()

    def _release(self) -> None:
        self._unset_keepalive_if_required()
        self._cancel_header_deadline()
        self._buffers.record(self, 0)
        if self._address:
            self._open[self._address] -= 1
            if not self._open[self._address]:
                del self._open[self._address]

    # Reading

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        try:
            while data and not self._is_refused:
                data = self._parse(data)
        except httptools.HttpParserUpgrade:
            self._upgrade()
            return
        except (httptools.HttpParserError, HeadTooLarge) as error:
            self._refuse(error)
        if not (self._is_answering or self._header_deadline):
            self._header_deadline = self.loop.call_later(HEADER_SECONDS, self.transport.close)
        self._record_buffers()

    def _parse(self, data: bytes) -> bytes:
        """Parse as much as the limit on headers allows at once, and return the rest."""
        if (size := min(len(data), MAX_HEAD_BYTES - self._head_bytes)) <= 0:
            raise HeadTooLarge
        self._head_bytes += size
        try:
            self.parser.feed_data(data[:size])
        except httptools.HttpParserUpgrade as upgrade:
            if self._get_upgrade() in (b"websocket", None):
                raise
            return self._without_upgrade() + data[upgrade.args[0] :]
        return data[size:]

    def on_message_begin(self) -> None:
        if self.pipeline:
            raise ValueError("One request may wait behind another.")
        self._ahead = self.cycle if self._is_answering else None
        super().on_message_begin()

    def on_header(self, name: bytes, value: bytes) -> None:
        if len(self.headers) >= MAX_HEADERS:
            raise HeadTooLarge
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._cancel_header_deadline()
        self._body_bytes, self._head_bytes = self._head_bytes, 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._body_bytes, self._head_bytes = self._body_bytes + len(body), 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        if not self.pipeline:  # from here on the gateway counts it
            self._body_bytes = 0
        super().on_message_complete()

    def _cancel_header_deadline(self) -> None:
        if self._header_deadline:
            self._header_deadline.cancel()
            self._header_deadline = None

    @property
    def _is_answering(self) -> bool:
        return bool(self.cycle and not self.cycle.response_complete)

    def _refuse(self, error: Exception) -> None:
        self._is_refused = True
        if self._is_answering and not self.cycle.more_body:  # whole requests are still answered
            self.cycle.keep_alive = False
            return
        problem = error.__context__ or error
        if not isinstance(problem, Problem):
            problem = Problem("bad_request", "The request cannot be read as HTTP/1.1.")
        if not (self.pipeline or (self._is_answering and self.cycle.response_started)):
            response = problem_response(problem)
            response["Content-Length"], response["Connection"] = len(response.content), "close"
            self.transport.write(STATUS_LINE[problem.status] + response.serialize())
        self.transport.close()

    # Upgrades

    def _should_upgrade(self) -> bool:
        """Keeps Uvicorn from running any request with `Upgrade`, which `_parse` deals with."""
        return True

    def _without_upgrade(self) -> bytes:
        """The head without `Upgrade`, for a new parser.

        Java's client offers h2c on ordinary requests, and httptools would skip their bodies.
        """
        self.parser = httptools.HttpRequestParser(self)
        start = b"%s %s HTTP/1.1" % (self.scope["method"].encode(), self.url)
        headers = [b"%s: %s" % each for each in self.headers if each[0] != b"upgrade"]
        return b"\r\n".join([start, *headers, b"\r\n"])

    def _upgrade(self) -> None:
        if self._is_answering or self._get_upgrade() != b"websocket":
            self.transport.abort()
            return
        self._release()
        self.handle_websocket_upgrade()

    # Writing

    def pause_writing(self) -> None:
        super().pause_writing()
        self._record_buffers()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._record_buffers()

    def _record_buffers(self) -> None:
        size = self._head_bytes + self._body_bytes
        if self.flow.write_paused:  # the gateway has the next parts ready
            size += self.transport.get_write_buffer_size() + 2 * PART_BYTES
        self._buffers.record(self, size)

"""ASGI in front of the WSGI application, so that only Django's own work takes a thread.

Django's ASGI handler starts a thread, and so opens a database connection, for each request. Here a
body is read first, and a long reply is made a part at a time, as its reader takes it.
"""

import asyncio
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from http import HTTPStatus
from io import BytesIO
from typing import Any, NoReturn
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.conf import settings

from common.asgi import Message, Receive, Scope, Send, encode_headers
from common.http import DOWNLOADS_AT_ONCE, MAX_FORM_BYTES, admin_body_limit
from common.json import MAX_BODY_BYTES
from common.problems import Forbidden, Problem, TooLarge, problem_response
from common.threads import Threads
from ops.callers import Callers, Turn

THREADS = 4  # each has a database connection of its own
# A player on the clock does not queue behind a crowd that is joining or starting.
MOVE_PATHS = ("/steps", "/moves", "/undo")
MOVE_HEAD_START_SECONDS = 5
BODY_SECONDS = 30
PART_BYTES = 64 * 1024

_CLOSE = (b"connection", b"close")  # else the next request would be lost with the unread body


class Gateway:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._threads = Threads(THREADS)
        self._callers = Callers()
        self._streaming = asyncio.Semaphore(DOWNLOADS_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        with ExitStack() as stack:
            try:
                is_whole = await _read_body(environ, receive, await self._body_limit(environ))
                turn = stack.enter_context(self._callers.admit(environ, _size(environ)))
            except Problem as problem:
                await _refuse(problem, send)
                return
            reply = await self._begin(environ, turn)
            headers = reply.headers if is_whole else [*reply.headers, _CLOSE]
            await send({"type": "http.response.start", "status": reply.status, "headers": headers})
            await send(reply.take_part())
            if reply.has_more:
                await self._stream(reply, turn, receive, send)

    async def _body_limit(self, environ: WSGIEnvironment) -> int:
        """A large upload is read only for a caller to whom Django shows the page of its form."""
        path = environ["PATH_INFO"].removeprefix(settings.BASE_PATH)
        if not path.startswith("/admin/"):
            return MAX_BODY_BYTES
        limit, length = admin_body_limit(path), _stated_length(environ)
        if limit > MAX_FORM_BYTES and (length is None or length > MAX_FORM_BYTES):
            page = environ | {"REQUEST_METHOD": "GET", "CONTENT_LENGTH": "0"}
            with self._callers.admit(page, _size(page)) as turn:
                if (await self._begin(page, turn)).status != HTTPStatus.OK:
                    raise Forbidden("no_role", "Sign in as an administrator to send this file.")
        return limit

    async def _begin(self, environ: WSGIEnvironment, turn: Turn) -> "_Reply":
        reply = _Reply()
        head_start = MOVE_HEAD_START_SECONDS if environ["PATH_INFO"].endswith(MOVE_PATHS) else 0
        async with turn:
            await self._threads.run(partial(reply.begin, self._application, environ), head_start)
        return reply

    async def _stream(self, reply: "_Reply", turn: Turn, receive: Receive, send: Send) -> None:
        gone = asyncio.create_task(_disconnection(receive))
        try:
            while reply.has_more and not gone.done():
                async with turn, self._streaming:  # however many downloads, threads are left
                    await self._threads.run(reply.make_part)
                await send(reply.take_part())
        finally:
            gone.cancel()
            if reply.has_more:
                await self._threads.run(reply.close)


class _Reply:
    """Its methods run on any of the threads, so a stream must hold no cursor between chunks."""

    status: int
    headers: list[tuple[bytes, bytes]]
    has_more = True
    _part: bytes
    _body: Iterable[bytes]
    _chunks: Iterator[bytes]

    def begin(self, application: WSGIApplication, environ: WSGIEnvironment) -> None:
        self._body = application(environ, self._start)
        if getattr(self._body, "streaming", False):
            self._chunks = iter(self._body)
            self.make_part()
            return
        self._part = b"".join(self._body)
        self.close()
        if self._part and all(name.lower() != b"content-length" for name, _ in self.headers):
            self.headers.append(_length_of(self._part))

    def _start(self, status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
        self.status, self.headers = int(status[:3]), encode_headers(headers)

    def make_part(self) -> None:
        part = bytearray()
        try:
            for chunk in self._chunks:
                part += chunk
                if len(part) >= PART_BYTES:
                    break
            else:
                self.close()
        except Exception:
            self.close()
            raise
        self._part = bytes(part)

    def take_part(self) -> Message:
        """It is not kept, since a thousand downloads may be waiting for a thread."""
        part, self._part = self._part, b""
        return {"type": "http.response.body", "body": part, "more_body": self.has_more}

    def close(self) -> None:
        self.has_more = False
        self._body.close()  # type: ignore[attr-defined]


class _Unread(BytesIO):
    """A body past the limit. The view may refuse it for another reason, or in its own words."""

    def __init__(self, limit: int) -> None:
        super().__init__()
        self._limit = limit

    def read(self, size: int | None = None) -> NoReturn:
        raise TooLarge("body_too_large", f"A body may have {self._limit} bytes at most.")


def _environ(scope: Scope) -> WSGIEnvironment:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
        "asgi.scope": scope,
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # X_Forwarded_For would pass for the proxy's X-Forwarded-For
            continue
        key, text = name.decode().upper().replace("-", "_"), value.decode("latin-1")
        if key in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            environ[key] = text
        elif (key := f"HTTP_{key}") in environ:
            environ[key] += f"; {text}" if key == "HTTP_COOKIE" else f",{text}"
        else:
            environ[key] = text
    return environ


def _stated_length(environ: WSGIEnvironment) -> int | None:
    """None for a chunked body. A length may have more leading zeros than `int` takes."""
    if "HTTP_TRANSFER_ENCODING" in environ:
        return None
    return int(environ.get("CONTENT_LENGTH", "").lstrip("0") or 0)


async def _read_body(environ: WSGIEnvironment, receive: Receive, limit: int) -> bool:
    """Put the body in the environment, and say whether it was read to its end."""
    length = _stated_length(environ) or 0
    is_chunked = environ.pop("HTTP_TRANSFER_ENCODING", None) is not None
    if not is_chunked and "CONTENT_LENGTH" not in environ:
        return True
    body, started = BytesIO(), asyncio.get_running_loop().time()
    try:
        async with asyncio.timeout(BODY_SECONDS) as deadline:
            while length <= limit and (is_chunked or body.tell() < length):
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise Problem("bad_request", "The body is cut short or unreadable.")
                body.write(message.pop("body", b""))  # or it would be held twice
                length = max(length, body.tell())
                if not message.get("more_body"):
                    break
                deadline.reschedule(started + BODY_SECONDS * (1 + body.tell() // 2**20))
    except TimeoutError:
        detail = f"Send each MiB of the body within {BODY_SECONDS} s."
        raise Problem("too_slow", detail, status=408) from None
    body.seek(0)
    environ["CONTENT_LENGTH"] = str(length)
    environ["wsgi.input"] = body if length <= limit else _Unread(limit)
    return length <= limit


def _size(environ: WSGIEnvironment) -> int:
    """Of the request in memory, which holds its URL and headers both as bytes and as text."""
    head = sum(len(value) for value in environ.values() if isinstance(value, str))
    return 2 * head + len(environ["wsgi.input"].getvalue())


def _length_of(content: bytes) -> tuple[bytes, bytes]:
    return b"content-length", b"%d" % len(content)


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _refuse(problem: Problem, send: Send) -> None:
    response = problem_response(problem)
    headers = [*encode_headers(response.items()), _length_of(response.content), _CLOSE]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})

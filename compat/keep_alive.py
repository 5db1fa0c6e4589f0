"""Granian hangs up on a body that was left unread, and does not always tell the client.

The client's next request is then lost. So a short body is read to its end, whatever the view did
with it, and the reply to any other says that the connection closes.
"""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from common.api.json import MAX_BODY_BYTES


def with_safe_keep_alive(application: WSGIApplication) -> WSGIApplication:
    """Not Django middleware, because other WSGI servers forbid a `Connection` header."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        length = _declared_length(environ)
        if length > MAX_BODY_BYTES or "HTTP_TRANSFER_ENCODING" in environ:
            return application(environ, _closing(start_response))
        response = application(environ, start_response)
        if length:
            environ["wsgi.input"].read(length)
        return response

    return serve


def _declared_length(environ: WSGIEnvironment) -> int:
    """Granian lets through more leading zeros than `int` takes, so they go, for Django too."""
    if "CONTENT_LENGTH" in environ:
        environ["CONTENT_LENGTH"] = environ["CONTENT_LENGTH"].lstrip("0") or "0"
    return int(environ.get("CONTENT_LENGTH", 0))


def _closing(start_response: StartResponse) -> StartResponse:
    def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
        return start_response(status, [*headers, ("Connection", "close")], exc_info)

    return start

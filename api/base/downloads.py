"""Files that are written as they are sent."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from rest_framework.request import Request

from common import throttling
from common.http import DOWNLOADS_AT_ONCE
from common.json import to_json
from common.problems import Unavailable

WAIT_SECONDS = 0.25  # enough for small files to take turns

_turns = threading.BoundedSemaphore(DOWNLOADS_AT_ONCE)


class Download(StreamingHttpResponse):
    def __init__(
        self, request: Request, chunks: Iterator[bytes], filename: str, media_type: str
    ) -> None:
        throttling.count_download(request)
        disposition = content_disposition_header(True, filename)
        super().__init__(
            chunks, f"{media_type}; charset=utf-8", headers={"Content-Disposition": disposition}
        )
        self._turn = ExitStack()
        if "asgi.scope" not in request.META:
            self._take_turn()

    def _take_turn(self) -> None:
        """Under a WSGI server, a download holds its thread for as long as its reader takes."""
        if not _turns.acquire(timeout=WAIT_SECONDS):
            raise Unavailable("busy", "Other downloads are under way. Try again.", retry_after=10)
        self._turn.callback(_turns.release)

    def close(self) -> None:
        with self._turn:
            super().close()


def json_pieces(document: Mapping[str, object]) -> Iterator[bytes]:
    """A JSON object. A value that is an iterator becomes a list, written an item at a time."""
    for place, (name, value) in enumerate(document.items()):
        yield (b"," if place else b"{") + to_json(name) + b":"
        if isinstance(value, Iterator):
            yield b"["
            yield from ((b"," if n else b"") + to_json(item) for n, item in enumerate(value))
            yield b"]"
        else:
            yield to_json(value)
    yield b"}"

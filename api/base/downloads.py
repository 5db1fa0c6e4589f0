"""Files that are written as they are sent."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from rest_framework import serializers

from api.base.requests import Request, query_of
from common import throttling
from common.http import DOWNLOADS_AT_ONCE
from common.json import to_json
from common.problems import Unavailable
from leaderboards.boards.spreadsheets import Sheet, spreadsheet

WAIT_SECONDS = 0.25  # enough for small files to take turns

_turns = threading.BoundedSemaphore(DOWNLOADS_AT_ONCE)


class Download(StreamingHttpResponse):
    media_type = "application/json"

    def __init__(self, request: Request, chunks: Iterator[bytes], filename: str) -> None:
        if request.visitor:
            throttling.PLAYER_DOWNLOADS.spend(request.visitor.pk)
        throttling.DOWNLOADS.spend(request.address, request.visitor)
        headers = {"Content-Disposition": content_disposition_header(True, filename)}
        super().__init__(chunks, f"{self.media_type}; charset=utf-8", headers=headers)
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


class JsonLinesFile(Download):
    media_type = "application/jsonl"


class CsvFile(Download):
    media_type = "text/csv"

    def __init__(self, request: Request, name: str, sheet: Sheet) -> None:
        super().__init__(request, spreadsheet(sheet, delimiter_of(request)), f"{name}.csv")


class Delimited(serializers.Serializer[Any]):
    delimiter = serializers.ChoiceField(["comma", "semicolon"], default="comma")


def delimiter_of(request: Request) -> str:
    return ";" if query_of(request, Delimited)["delimiter"] == "semicolon" else ","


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

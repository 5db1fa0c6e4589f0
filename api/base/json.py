"""JSON in and out, within limits."""

import codecs
from collections.abc import Iterable, Mapping
from typing import IO, Any

import orjson
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from common.json import MAX_BODY_BYTES, to_json
from common.problems import Problem, TooLarge

MAX_DEPTH = 8
_CONTAINERS = (dict, list)


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(self, data: Any, *args: Any, **kwargs: Any) -> bytes:
        return b"" if data is None else to_json(data)


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[bytes],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        body = stream.read(MAX_BODY_BYTES + 1)
        if len(body) > MAX_BODY_BYTES:
            raise TooLarge("body_too_large", f"A body may have {MAX_BODY_BYTES} bytes at most.")
        try:
            document = orjson.loads(body.removeprefix(codecs.BOM_UTF8) or b"{}")
        except orjson.JSONDecodeError as error:
            raise Problem("malformed_json", f"The body is not valid JSON: {error}.") from None
        if _is_deeper_than(document, MAX_DEPTH):
            raise Problem("malformed_json", f"JSON may be nested {MAX_DEPTH} deep at most.")
        if not isinstance(document, dict):
            raise Problem("malformed_json", "The body must be a JSON object.")
        return document


def _is_deeper_than(value: Any, depth: int) -> bool:
    if not isinstance(value, _CONTAINERS):
        return False
    children = value.values() if isinstance(value, dict) else value
    nested = [child for child in children if isinstance(child, _CONTAINERS)]
    return depth == 0 or any(_is_deeper_than(child, depth - 1) for child in nested)


class AlwaysJson(DefaultContentNegotiation):
    """A view has one format, whatever the `Accept` header says."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type

"""Scripts and styles are sent without their comments, which are a fifth of the first load."""

import re
from pathlib import Path

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from common.http import Handler

_SOURCE = re.compile(r"/web/(js|css)/")
# Only a comment with lines of its own, so nothing has to be parsed. No string spans lines.
_INDENT_AND_COMMENT = re.compile(rb"^ *(/\*((?!\*/).)*\*/$|//[^\n]*)?", re.MULTILINE | re.DOTALL)


def without_comments(source: bytes) -> bytes:
    """Every line keeps its number, so an error in the console still points into the source."""
    return _INDENT_AND_COMMENT.sub(lambda found: b"\n" * found[0].count(b"\n"), source)


def text_of(file: Path) -> str:
    return without_comments(file.read_bytes()).decode()


def strip_comments(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_whole_file = request.method == "GET" and response.status_code == 200
        is_source = is_whole_file and _SOURCE.search(request.path)
        if is_source and isinstance(response, StreamingHttpResponse):
            body = without_comments(response.getvalue())
            response.streaming_content, response["Content-Length"] = [body], len(body)
        return response

    return middleware

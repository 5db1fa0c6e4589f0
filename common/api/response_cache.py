"""When strangers crowd one page, most get a copy of its latest reply, as a proxy would give them.

A copy lasts less than a second. Whoever sends a token never gets one, and nor does anyone on a
quiet page, so a player always sees their own result.
"""

from dataclasses import dataclass
from functools import lru_cache
from time import monotonic
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import ResolverMatch

from common.api.errors import problem_response
from common.api.middleware import Handler
from common.problems import TooFast
from common.throttling import count_anonymous_request

BUSY = 100  # requests for one page, to one process, within one second
_VARIES_BY = ("QUERY_STRING", "HTTP_HOST", "HTTP_ACCEPT_ENCODING", "HTTP_IF_NONE_MATCH")


class _Copy(NamedTuple):
    content: bytes
    status: int
    headers: dict[str, str]
    route: ResolverMatch | None


@dataclass
class _Page:
    requests: int = 0
    copy: _Copy | None = None


@lru_cache(maxsize=256)
def _page(second: int, *request: str | None) -> _Page:
    return _Page()


def cache_busy_pages(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "GET" or "HTTP_AUTHORIZATION" in request.META:
            return get_response(request)
        page = _page(int(monotonic()), request.path, *map(request.META.get, _VARIES_BY))
        if page.copy:
            return _hand_out(page.copy, request)
        page.requests += 1
        response = get_response(request)
        if page.requests >= BUSY and isinstance(response, HttpResponse) and _is_public(response):
            headers = dict(response.items())
            page.copy = _Copy(
                response.content, response.status_code, headers, request.resolver_match
            )
        return response

    return middleware


def _is_public(response: HttpResponse) -> bool:
    return "s-maxage" in response.get("Cache-Control", "")


def _hand_out(copy: _Copy, request: HttpRequest) -> HttpResponse:
    request.resolver_match = copy.route  # for the log and the metrics
    try:
        count_anonymous_request(request)
    except TooFast as refusal:
        return problem_response(refusal)
    return HttpResponse(copy.content, status=copy.status, headers=copy.headers)

"""A page that anonymous requests keep busy is answered from a cache, as a proxy would answer it.

A cached reply lasts less than a second. A request with a token never gets one, and nor does a
request for a quiet page, so a player always sees their own result.
"""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import ResolverMatch

from common.caching import CachedForASecond
from common.http import Handler
from common.problems import TooFast, problem_response
from common.throttling import count_anonymous_request

BUSY = 100  # requests for one page, to one process, within one second
_VARIES_BY = ("QUERY_STRING", "HTTP_HOST", "HTTP_ACCEPT_ENCODING", "HTTP_IF_NONE_MATCH")


class _Reply(NamedTuple):
    content: bytes
    status: int
    headers: dict[str, str]
    route: ResolverMatch | None


@dataclass
class _Page:
    requests: int = 0
    reply: _Reply | None = None


@CachedForASecond
def _page(request: tuple[str | None, ...]) -> _Page:
    return _Page()


def cache_busy_pages(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "GET" or "HTTP_AUTHORIZATION" in request.META:
            return get_response(request)
        page = _page((request.path, *map(request.META.get, _VARIES_BY)))
        if page.reply:
            return _from_cache(page.reply, request)
        page.requests += 1
        response = get_response(request)
        if page.requests >= BUSY and isinstance(response, HttpResponse) and _is_public(response):
            headers = dict(response.items())
            page.reply = _Reply(
                response.content, response.status_code, headers, request.resolver_match
            )
        return response

    return middleware


def _is_public(response: HttpResponse) -> bool:
    return "s-maxage" in response.get("Cache-Control", "")


def _from_cache(reply: _Reply, request: HttpRequest) -> HttpResponse:
    request.resolver_match = reply.route  # for the log and the metrics
    try:
        count_anonymous_request(request)
    except TooFast as refusal:
        return problem_response(refusal)
    return HttpResponse(reply.content, status=reply.status, headers=reply.headers)

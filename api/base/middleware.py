from functools import lru_cache

from django.http import HttpRequest, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.urls import resolve

from common.http import Handler

_resolve = lru_cache(maxsize=256)(resolve)


def answer_api_requests(get_response: Handler) -> Handler:
    """Call API views at once. The middleware below this is for pages: the API has no cookies."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith("/api/"):
            return get_response(request)
        request.resolver_match = match = _resolve(request.path_info)
        response: HttpResponseBase = match.func(request, **match.kwargs)
        if isinstance(response, SimpleTemplateResponse):
            response["Content-Length"] = len(response.render().content)
        return response

    return middleware

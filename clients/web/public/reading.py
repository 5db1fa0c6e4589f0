"""The API as it answers someone who is not signed in, and the web client's own words."""

import json
from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from http import HTTPStatus
from typing import Any, TypeAlias
from urllib.parse import urlencode

import yaml
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import resolve
from django.utils.translation import get_language

from clients.web.builds import STATIC
from clients.web.comments import text_of

Json: TypeAlias = dict[str, Any]


class Unavailable(Exception):
    """The database is away, or the caller is past the API's rate limit."""


def or_unavailable(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def answer(request: HttpRequest, **address: str) -> HttpResponse:
        try:
            return view(request, **address)
        except Unavailable:
            return HttpResponse(status=HTTPStatus.SERVICE_UNAVAILABLE)

    return answer


def ask(request: HttpRequest, path: str, **query: object) -> Json:
    """In this process. Raises `Http404` for whatever a stranger may not see."""
    anonymous = copy(request)
    anonymous.META = request.META | {"QUERY_STRING": urlencode(query)}
    anonymous.META.pop("HTTP_AUTHORIZATION", None)
    route = resolve(f"/api/v1{path}")
    reply = route.func(anonymous, **route.kwargs)
    if reply.status_code in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        raise Unavailable
    if reply.status_code != HTTPStatus.OK:
        raise Http404
    return dict(json.loads(reply.render().content))


def public_league(request: HttpRequest) -> Json:
    if (league := ask(request, "/league"))["reading"] != "public":
        raise Http404
    return league


def word(key: str) -> Any:
    """From the first part of the client's dictionary, in the active language."""
    return _dictionary(get_language())[key]


@cache
def _dictionary(language: str) -> Json:
    """An object of strings and lists is the same in JavaScript as in YAML."""
    module = text_of(STATIC / f"web/js/lang/{language}/pages.js")
    words, _, _ = module.partition("export default")[2].partition("\n};")
    return dict(yaml.load(words + "}", yaml.BaseLoader))

"""Refusals. Each has a stable code for programs and a detail that a person can act on."""

from http import HTTPStatus
from typing import Any, TypeVar

from django.http import HttpResponse
from django_stubs_ext import StrOrPromise

from common.json import to_json
from common.language import translate as _

_Found = TypeVar("_Found")


class Problem(Exception):
    status = 400

    def __init__(
        self, code: str, detail: StrOrPromise, *, status: int | None = None, **extra: Any
    ) -> None:
        """A lazy `detail` is worded now. `status` is for one that has no class below."""
        self.code, self.detail, self.extra = code, str(detail), extra
        self.status = status or self.status
        super().__init__(self.detail)


class Unauthorized(Problem):
    status = 401


class Forbidden(Problem):
    status = 403


class NotFound(Problem):
    status = 404

    def __init__(self, thing: str) -> None:
        super().__init__("not_found", _("There is no such {thing}.", thing=thing))


def or_not_found(found: _Found | None, thing: str) -> _Found:
    if found is None:
        raise NotFound(thing)
    return found


class Conflict(Problem):
    status = 409


class TooLarge(Problem):
    status = 413


class Unprocessable(Problem):
    status = 422


class TooFast(Problem):
    status = 429


class Unavailable(Problem):
    status = 503


CONTENT_TYPE = "application/problem+json"


def problem_response(problem: Problem) -> HttpResponse:
    body = {
        "type": "about:blank",
        "title": HTTPStatus(problem.status).phrase,
        "status": problem.status,
        "code": problem.code,
        "detail": problem.detail,
        **problem.extra,
    }
    response = HttpResponse(to_json(body), CONTENT_TYPE, problem.status)
    response["Cache-Control"] = "no-store"
    if problem.status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    if "retry_after" in problem.extra:
        response["Retry-After"] = problem.extra["retry_after"]
    return response

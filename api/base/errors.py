"""Every error leaves as RFC 9457 `application/problem+json`."""

import logging
import sys
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.db import IntegrityError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.views import defaults
from rest_framework import exceptions

from cardrules.errors import BadMove, MalformedMove
from common.problems import (
    Conflict,
    NotFound,
    Problem,
    Unavailable,
    Unprocessable,
    problem_response,
)

logger = logging.getLogger(__name__)


def respond_to_exception(error: Exception, context: object) -> HttpResponse | None:
    problem = _as_problem(error)
    return problem_response(problem) if problem else None


def _as_problem(error: BaseException | None) -> Problem | None:
    match error:
        case Problem():
            return error
        case BadMove():
            places = {"ply": error.ply, "step": error.step}
            where = {name: index for name, index in places.items() if index is not None}
            if isinstance(error, MalformedMove):
                return Problem("malformed_move", str(error), **where)
            return Unprocessable("illegal_move", str(error), **where)
        case exceptions.ValidationError():
            faults = dict(_faults(error.detail))
            detail = " ".join(f"{field}: {fault}" for field, fault in faults.items())
            return Problem("invalid_request", detail, fields=faults)
        case exceptions.UnsupportedMediaType():
            detail = "Send JSON, with the header Content-Type: application/json."
            return Problem(error.default_code, detail, status=error.status_code)
        case exceptions.APIException():
            return Problem(error.default_code, str(error.detail), status=error.status_code)
        case SuspiciousOperation():
            return Problem("bad_request", "The request has too many fields or cannot be read.")
        case IntegrityError():
            logger.error("A constraint refused a request", exc_info=error)
            return Conflict("conflict", "Another request changed this at the same time. Try again.")
        case OperationalError() | InterfaceError():
            logger.error("The database is unavailable: %s", error)
            detail = "The database is away, or its disk is full. Try again."
            return Unavailable("unavailable", detail, retry_after=2)
    return None


def _faults(detail: Any, field: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _faults(inner, f"{field}.{name}".lstrip("."))
    else:
        yield field, " ".join(detail)


# Django's own handlers, for what goes wrong outside an API view.


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    fallback = Problem("bad_request", "The request cannot be read.")
    return problem_response(_as_problem(exception) or fallback)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return problem_response(NotFound("route or id"))
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    fallback = Problem("server_error", "The fault is ours, and it has been logged.", status=500)
    return problem_response(_as_problem(sys.exception()) or fallback)

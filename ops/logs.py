"""One line for each event, as JSON or as text, and never with a secret in it.

Secrets reach a log by two ways that no caller controls: the address of a request, and the message
of an exception. So a line names a request's route instead, and quotes only harmless exceptions.
"""

import logging
import sqlite3
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import orjson
from django import db
from django.core.exceptions import DisallowedHost, ImproperlyConfigured
from django.http import HttpRequest

REPEAT_AFTER_SECONDS = 600

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# The first line of these speaks of code or servers. Any other may quote a deck or a password.
_QUOTABLE = (
    *(db.OperationalError, db.InterfaceError, db.IntegrityError, db.ProgrammingError),
    *(AttributeError, ImportError, NameError, OSError, TypeError),
    *(DisallowedHost, ImproperlyConfigured),
)


def configuration(log_format: str, level: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": {"()": formatter, "log_format": log_format}},
        "filters": {"once": {"()": OncePerOutage}},
        "handlers": {
            "console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["once"]}
        },
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            "config": {"level": level.upper()},
            "django": {"handlers": [], "level": "WARNING"},
            # Refusals are in the request log, and failed tasks are logged by `config.celery`.
            "django.request": {"level": "ERROR", "filters": [lambda record: bool(record.exc_info)]},
            "celery.app.trace": {"filters": [lambda record: not record.exc_info]},
        },
    }


def formatter(log_format: str) -> logging.Formatter:
    return JsonFormatter() if log_format == "json" else TextFormatter()


def route_of(request: HttpRequest) -> str:
    match = request.resolver_match
    return f"/{match.route}" if match else "unrouted"


class OncePerOutage(logging.Filter):
    """A database that is full or away fails every request and task alike. One line says why."""

    def __init__(self) -> None:
        self._last_seen: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        for error in (*(record.args or ()), *(record.exc_info or ())):
            if isinstance(error, db.OperationalError | db.InterfaceError | sqlite3.Error):
                cause = getattr(error.__cause__, "sqlstate", None) or str(error)
                last, self._last_seen[cause] = self._last_seen.get(cause, 0), record.created
                return record.created - last > REPEAT_AFTER_SECONDS
        return True


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return orjson.dumps(_fields(record)).decode()


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = _fields(record)
        start = [fields.pop(name) for name in ("time", "level", "logger", "message")]
        exception = fields.pop("exception", "")
        line = " ".join([*start, *(f"{name}={value}" for name, value in fields.items())])
        return f"{line}\n{exception}".rstrip()


def _fields(record: logging.LogRecord) -> dict[str, Any]:
    """Pass `extra={"fields": {...}}` to add some."""
    fields = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
        "message": _message(record),
        **getattr(record, "fields", {}),
    }
    if current := request_id.get():
        fields["request_id"] = current
    if record.exc_info and record.exc_info[1]:
        fields["exception"] = _describe(record.exc_info[1])
    return fields


def _message(record: logging.LogRecord) -> str:
    message = record.getMessage()
    if isinstance(request := getattr(record, "request", None), HttpRequest):
        path = request.path.encode("unicode_escape").decode()  # as Django logs it
        message = message.replace(f": {path}", f": {route_of(request)}")
    return " ".join(message.encode(errors="replace").decode().split())


def _describe(error: BaseException) -> str:
    """A traceback, cause first."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.append(link)
        link = link.__cause__ or (None if link.__suppress_context__ else link.__context__)
    lines = []
    for link in reversed(chain):
        quote = str(link).partition("\n")[0] if isinstance(link, _QUOTABLE) else "(withheld)"
        lines += [*traceback.format_tb(link.__traceback__), f"{type(link).__name__}: {quote}\n"]
    return "".join(lines).encode(errors="replace").decode().rstrip()

"""The lines of an export: JSON objects, read as a stream and checked field by field."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import IO, Any, TypeVar

from cardrules.errors import RulesError, quoted

MAX_LINE_LENGTH = 64 * 1024

Record = dict[str, Any]
T = TypeVar("T")


class AuditFailure(RulesError):
    """The file is not a true export."""


def require_version(header: Record, latest: int) -> int:
    if not 1 <= (version := field_of(header, "version", int)) <= latest:
        known = "version 1" if latest == 1 else f"versions 1 to {latest}"
        raise AuditFailure(f"this program reads {known}, not {version}. Upgrade it.")
    return version


@contextmanager
def failing_at(place: str) -> Iterator[None]:
    try:
        yield
    except AuditFailure as failure:
        raise AuditFailure(f"{place}: {failure}") from None


def read_records(file: IO[bytes]) -> Iterator[tuple[int, Record]]:
    """Each object with the number of its line."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    encoding = json.detect_encoding(buffered.peek()[:256])
    text = io.TextIOWrapper(buffered, encoding, errors="replace")
    try:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH), ""), start=1):
            if line.strip(" \t\n\x1a\ufeff"):
                yield number, _parse(number, line)
    except UnicodeError:
        raise AuditFailure(f"The file is damaged {encoding.upper()} text.") from None


def _parse(number: int, line: str) -> Record:
    if len(line) == MAX_LINE_LENGTH:
        raise AuditFailure(f"Line {number}: longer than {MAX_LINE_LENGTH} characters.")
    try:
        record = json.loads(line.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise AuditFailure(f"Line {number}: each line of an export must be one whole JSON object.")
    return record


def field_of(record: Record, name: str, kind: type[T]) -> T:
    if type(value := record.get(name)) is not kind:
        raise AuditFailure(f"{name} is missing or of the wrong type.")
    if isinstance(value, int) and value.bit_length() > 64:  # a message would repeat all its digits
        raise AuditFailure(f"{name} is too large.")
    return value


def strings_of(record: Record, name: str) -> list[str]:
    strings = field_of(record, name, list)
    if not all(isinstance(string, str) for string in strings):
        raise AuditFailure(f"{name} must be a list of strings.")
    return strings


def choice_of(record: Record, name: str, choices: tuple[str, ...]) -> str:
    if (value := field_of(record, name, str)) not in choices:
        raise AuditFailure(f"{name} is {quoted(value)}, not one of: {', '.join(choices)}.")
    return value


def time_of(record: Record, name: str) -> datetime:
    text = field_of(record, name, str)
    with suppress(ValueError):
        if (time := datetime.fromisoformat(text)).tzinfo:
            return time
    raise AuditFailure(f"{name} must be an ISO 8601 time with its zone.")

"""The lines of an export: JSON objects, read as a stream and checked field by field."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, TypeVar

from cardrules.errors import RulesError
from cardrules.files.text import detect_encoding

MAX_LINE_LENGTH = 64 * 1024

Record = dict[str, Any]
T = TypeVar("T")


class AuditFailure(RulesError):
    """The file is not a true export."""


@contextmanager
def failing_at(place: str) -> Iterator[None]:
    try:
        yield
    except AuditFailure as failure:
        raise AuditFailure(f"{place}: {failure}") from None


def read_records(file: IO[bytes]) -> Iterator[tuple[int, Record]]:
    """Each object with the number of its line."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    encoding = detect_encoding(buffered.peek()[:256])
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
    return value


def strings_of(record: Record, name: str) -> list[str]:
    strings = field_of(record, name, list)
    if not all(isinstance(string, str) for string in strings):
        raise AuditFailure(f"{name} must be a list of strings.")
    return strings

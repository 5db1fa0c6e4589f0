"""Boards and tables as CSV."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import chain, islice
from typing import Any

from common.deleted import name_of

# A spreadsheet runs what begins with a sign, and turns 007, TRUE and May 5 into something else.
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_TEXT = re.compile(rf"^(?=[\W\d]|(true|false|{_MONTH}[\d ,./-]+)$)", re.IGNORECASE)
# One that splits at the other delimiter finds cells inside a name.
_INNER_FORMULA = re.compile(r'(?<=[,;])(?=[\s"]*[=+\-@])')

Sheet = tuple[list[str], Iterable[list[object]]]  # its heading and its rows


def ranking_sheet(rows: Iterable[Mapping[str, Any]], *figures: str, of: str = "player") -> Sheet:
    """For rows as the API shows them, each with a rank and a player or a team."""
    # Columns are added at the end, since people's formulas count them.
    zone = {"time_zone": "UTC"} if "submitted_at" in figures else {}
    lines = (
        [
            row["rank"],
            as_text(name_of(row[of])),
            *(_cell(row[name]) for name in figures),
            *zone.values(),
            row[of]["id"],
        ]
        for row in rows
    )
    return ["rank", of, *figures, *zone, f"{of}_id"], lines


def spreadsheet(sheet: Sheet, delimiter: str) -> Iterator[bytes]:
    """With a byte order mark, without which Excel garbles every name that is not ASCII."""
    heading, rows = sheet
    first = codecs.BOM_UTF8 + _csv_line(heading, delimiter)
    return in_chunks(chain([first], (_csv_line(row, delimiter) for row in rows)))


def as_text(name: str) -> str:
    return _NOT_TEXT.sub("'", _INNER_FORMULA.sub("'", name))


def _cell(value: object) -> object:
    return f"{value:%Y-%m-%d %H:%M:%S}" if isinstance(value, datetime) else value


def _csv_line(row: Iterable[object], delimiter: str) -> bytes:
    line = io.StringIO()
    csv.writer(line, delimiter=delimiter).writerow(row)
    return line.getvalue().encode()


_LINES_PER_CHUNK = 500


def in_chunks(lines: Iterator[bytes]) -> Iterator[bytes]:
    while chunk := b"".join(islice(lines, _LINES_PER_CHUNK)):
        yield chunk

"""Splitting what a spreadsheet saves, or what is pasted from one, into rows of cells."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress

from cardrules.errors import UnreadableFile
from cardrules.files.text import decode_text, detect_encoding

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "mac-roman": "Mac Roman",
}
SEPARATORS = ",;\t|"


def encoding_of(content: bytes | str, chosen: str | None) -> str | None:
    """None for pasted text."""
    return (chosen or detect_encoding(content)) if isinstance(content, bytes) else None


def name_of_encoding(encoding: str | None) -> str | None:
    return encoding and ENCODINGS.get(encoding, encoding.upper())


def lines_of(content: bytes | str, max_bytes: int, encoding: str | None) -> list[str]:
    return io.StringIO(decode_text(content, max_bytes, encoding), newline=None).readlines()


def split_line(line: str, separator: str) -> list[str]:
    """For trying a separator: it refuses nothing."""
    with suppress(csv.Error):
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return []


def rows_below(line: int, lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row after that line, with the line on which it begins."""
    # Strict, or an open quote would silently swallow the rows below it.
    reader = csv.reader(lines[line:], delimiter=separator, skipinitialspace=True, strict=True)
    start = line + 1
    try:
        for cells in reader:
            yield start, [cell.strip() for cell in cells]
            start = line + reader.line_num + 1
    except csv.Error:
        raise UnreadableFile(f"Line {start}: A quote is left open, or has text after it.") from None

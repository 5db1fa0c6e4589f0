"""The one reader of tables: a workbook, CSV, a plain list, or cells pasted from a spreadsheet."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from typing import Any, NamedTuple, TypeAlias

from cardrules.errors import UNREADABLE, UnreadableFile
from cardrules.files.text import decode_text, require_size
from common.language import translate as _
from common.language import translate_lazy
from staff.curation.decks import words_of

MAX_BYTES = 512 * 1024
MAX_UNZIPPED_BYTES = 5 * 1024 * 1024
MAX_COLUMNS = 60  # the rest are not read
SPARE_ROWS = 50  # for titles, a header and totals

ENCODINGS = {
    "cp1252": translate_lazy("Windows-1252 (Western European)"),
    "cp1251": translate_lazy("Windows-1251 (Cyrillic)"),
    "cp1250": translate_lazy("Windows-1250 (Central European)"),
    "cp1257": translate_lazy("Windows-1257 (Baltic)"),
    "cp1253": translate_lazy("Windows-1253 (Greek)"),
    "cp1254": translate_lazy("Windows-1254 (Turkish)"),
    "cp1255": translate_lazy("Windows-1255 (Hebrew)"),
    "cp1256": translate_lazy("Windows-1256 (Arabic)"),
    "cp932": translate_lazy("Shift JIS (Japanese)"),
    "gb18030": translate_lazy("GB 18030 (Chinese)"),
    "cp949": translate_lazy("Windows-949 (Korean)"),
    "mac-roman": "Mac Roman",
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
}
WHICH_ENCODING = translate_lazy(
    "Some letters cannot be read, as the file is not Unicode. Choose its encoding."
)

_SEPARATORS = "\t;|,"  # the least likely within a cell comes first
_LAST_ROW_OF_A_SHEET = 2**20

# For each thing that a column may hold, the headings that suggest it, the likeliest first.
Headings: TypeAlias = Mapping[str, Sequence[str]]
# For each of those things, the index of its column, if it has one.
Columns: TypeAlias = dict[str, int]


class Row(NamedTuple):
    line: int
    cells: list[str]

    def values(self, columns: Columns) -> dict[str, str]:
        return {name: "".join(self.cells[at : at + 1]) for name, at in columns.items()}


@dataclass
class Table:
    rows: list[Row]  # those that hold something
    header: Row | None
    columns: Columns  # as the header suggests
    sheets: list[str] = field(default_factory=list)

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)

    @property
    def is_unreadable(self) -> bool:
        return any(UNREADABLE in cell for row in self.rows for cell in row.cells)

    def is_heading(self, row: Row) -> bool:
        """The header, a title above it, or the header again."""
        if not self.header:
            return False
        pairs = zip_longest(row.cells, self.header.cells, fillvalue="")
        return row.line < self.header.line or all(words_of(a) == words_of(b) for a, b in pairs)

    def overflows(self, row: Row) -> bool:
        """As happens when a cell holds the separator, and has no quotes around it."""
        return bool(self.header and not self.sheets and any(row.cells[len(self.header.cells) :]))


@dataclass
class Pick:
    """A row in a preview: whether to take it, and the one text of it that can be edited."""

    row: Row
    values: dict[str, str]
    text: str
    is_ticked: bool
    note: str = ""
    fault: str = ""


def read_table(
    content: bytes | str,
    headings: Headings,
    most_rows: int,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Raises `UnreadableFile`. Of a workbook, it reads the first filled sheet by default."""
    require_size(content, MAX_BYTES)
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        rows, sheets = _read_workbook(content, sheet, most_rows)
    else:
        lines = io.StringIO(decode_text(content, MAX_BYTES, encoding), newline=None).readlines()
        rows, sheets = _filled(_split(lines, _separator(lines, headings)), most_rows), []
    if not rows:
        raise UnreadableFile(_("There is nothing in the file."))
    return Table(rows, *_find_header(rows, headings), sheets)


def require_room(rows: int, most_rows: int, spare: int = 0) -> None:
    if rows > most_rows + spare:
        raise UnreadableFile(
            _(
                "One import takes {most_rows} rows at most. Split the file in two.",
                most_rows=most_rows,
            )
        )


def samples_by_encoding(content: bytes) -> dict[str, str]:
    """How the first words that are not ASCII read in each encoding."""
    found = re.search(rb"[\w ]{0,12}[\x80-\xff][\w \x80-\xff]{0,24}", content)
    return {name: found[0].decode(name, "replace") if found else "" for name in ENCODINGS}


def _filled(rows: Iterable[Row], most_rows: int) -> list[Row]:
    filled = list(islice((row for row in rows if any(row.cells)), most_rows + SPARE_ROWS + 1))
    require_room(len(filled), most_rows, SPARE_ROWS)
    return filled


def _find_header(rows: list[Row], headings: Headings) -> tuple[Row | None, Columns]:
    found = [(row, _columns_headed(row, headings)) for row in rows[:SPARE_ROWS]]
    header, columns = max(found, key=lambda each: len(each[1]), default=(None, {}))
    return header if columns else None, columns


def _columns_headed(row: Row, headings: Headings) -> Columns:
    """A heading that is there twice suggests nothing."""
    words, columns = [words_of(cell) for cell in row.cells], Columns()
    for name, alternatives in headings.items():
        for heading in alternatives:
            if words.count(heading) == 1 and words.index(heading) not in columns.values():
                columns.setdefault(name, words.index(heading))
    return columns


def _separator(lines: list[str], headings: Headings) -> str:
    """The one that gives the best header, or else that splits most lines."""
    first = list(islice(filter(str.strip, lines), SPARE_ROWS))

    def merit(separator: str) -> tuple[int, int]:
        rows: list[Row] = []
        for line in first:
            with suppress(UnreadableFile):
                rows += _split([line], separator)
        header, columns = _find_header(rows, headings)
        if header:
            return len(columns), len(header.cells)
        split = sum(len(row.cells) > 1 for row in rows)
        return 0, split if 2 * split >= len(first) else 0

    return max(_SEPARATORS, key=merit)


def _split(lines: list[str], separator: str) -> Iterator[Row]:
    # Strict, or an open quote would silently swallow the rows below it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, [cell.strip() for cell in cells[:MAX_COLUMNS]])
            line = reader.line_num + 1
    except csv.Error:
        raise UnreadableFile(
            _("Line {line}: A quote is left open, or has text after it.", line=line)
        ) from None


def _read_workbook(content: bytes, name: str | None, most_rows: int) -> tuple[list[Row], list[str]]:
    """The rows of one sheet, and the names of all that are neither hidden nor empty."""
    from openpyxl import load_workbook  # here, so that only an upload loads it

    try:
        with zipfile.ZipFile(file := io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
                detail = _(
                    "The workbook holds over {most} MB. Copy the rows that you need to a new one.",
                    most=MAX_UNZIPPED_BYTES // 2**20,
                )
                raise UnreadableFile(detail)
        with closing(load_workbook(file, read_only=True, data_only=True)) as book:
            visible = [each for each in book.worksheets if each.sheet_state == "visible"]
            filled = [each for each in visible if any(map(any, _values(each, most_rows)))]
            names = [each.title for each in filled or visible]
            if name and name not in names:
                raise UnreadableFile(
                    _("The workbook has no such sheet. It has: {listed}.", listed=", ".join(names))
                )
            values = _values(book[name or names[0]], _LAST_ROW_OF_A_SHEET)
            rows = (Row(line, _texts(row)) for line, row in enumerate(values, 1) if any(row))
            return _filled(rows, most_rows), names
    except UnreadableFile:
        raise
    except Exception:  # zipfile, zlib, the XML parser and openpyxl each raise their own
        raise UnreadableFile(
            _("The file is not a whole .xlsx workbook. Save the spreadsheet as .xlsx or CSV.")
        ) from None


def _values(sheet: Any, last_row: int) -> Iterator[Sequence[object]]:
    """With both bounds given, the size that a sheet claims for itself is not trusted."""
    yield from sheet.iter_rows(max_row=last_row, max_col=MAX_COLUMNS, values_only=True)


def _texts(values: Sequence[object]) -> list[str]:
    texts = ["" if each is None else str(each).removesuffix(" 00:00:00").strip() for each in values]
    while texts and not texts[-1]:
        texts.pop()
    return texts

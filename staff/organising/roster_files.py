"""Roster files: a member on each row, under a header or none.

`parse_roster` is a plain function of bytes. Whether a name may be taken is checked in `rosters`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import regex

from cardrules.errors import UnreadableFile, quoted
from staff.curation.entries import words_of
from staff.spreadsheets import SEPARATORS, encoding_of, lines_of, rows_below, split_line

MAX_ROSTER_BYTES = 256 * 1024
MAX_MEMBERS = 500
MAX_TITLE_ROWS = 5

_HEADINGS = {
    "name": (
        *("name", "names", "full name", "fullname", "display name", "nickname"),
        *("member", "member name", "player", "player name"),
        *("pupil", "pupil name", "student", "student name"),
        *("имя", "фио", "ф и о", "имя и фамилия", "фамилия и имя", "участник", "игрок", "ученик"),
    ),
    "first name": ("first name", "firstname", "first", "given name", "forename"),
    "last name": ("last name", "lastname", "last", "surname", "family name", "фамилия"),
}
# A tab comes first, so that a comma in a list of one column stays in its name.
_SEPARATORS = sorted(SEPARATORS, key=lambda separator: separator != "\t")
_NOT_A_NAME = regex.compile(r"[\d\p{P}\s]+|\S+@\S+\.\S+|#[A-Z/0]+[!?]?")
_TWO_ALPHABETS = regex.compile(r"\p{Latin}\p{Cyrillic}|\p{Cyrillic}\p{Latin}")
_REMARK = regex.compile(r"# |```|(sep=.?|total:?|итого:?)$", regex.IGNORECASE)


@dataclass
class Roster:
    names: dict[int, str] = field(default_factory=dict)  # by line
    faults: dict[int, str] = field(default_factory=dict)  # by line
    left_out: list[str] = field(default_factory=list)  # titles, remarks and totals
    encoding: str | None = None  # None for pasted text


@dataclass(frozen=True)
class _Layout:
    separator: str
    header_line: int = 0
    header: tuple[str, ...] = ()


def parse_roster(content: bytes | str, encoding: str | None = None) -> Roster:
    """Raises `UnreadableFile` only for a file that cannot be split into rows."""
    roster = Roster(encoding=encoding_of(content, encoding))
    lines = lines_of(content, MAX_ROSTER_BYTES, roster.encoding)
    layout = _with_header(lines) or _without_header(lines)
    columns = _name_columns(layout) if layout.header else None
    roster.left_out = [line.strip() for line in lines[: layout.header_line][:-1] if words_of(line)]
    is_guessed = not encoding and roster.encoding == "cp1251"
    for line, cells in _filled_rows(lines, layout):
        if _REMARK.match(cells[0]):
            roster.left_out.append(lines[line - 1].strip())
            continue
        try:
            roster.names[line] = _read_name(cells, layout, columns, is_guessed)
        except ValueError as fault:
            roster.faults[line] = str(fault)
    if not roster.names and not roster.faults:
        raise UnreadableFile("The roster has no names.")
    return roster


def _headings_in(cells: tuple[str, ...]) -> list[tuple[str, int]]:
    return [
        (column, index)
        for index, words in enumerate(map(words_of, cells))
        for column, headings in _HEADINGS.items()
        if words in headings
    ]


def _with_header(lines: list[str]) -> _Layout | None:
    filled = ((number, line) for number, line in enumerate(lines, start=1) if words_of(line))
    candidates = (
        _Layout(separator, number, tuple(split_line(line, separator)))
        for number, line in islice(filled, MAX_TITLE_ROWS + 1)
        for separator in _SEPARATORS
    )
    return max(
        (each for each in candidates if _headings_in(each.header)),
        key=lambda each: (len(_headings_in(each.header)), len(each.header)),
        default=None,
    )


def _without_header(lines: list[str]) -> _Layout:
    def lines_split_by(separator: str) -> int:
        return sum(len(split_line(line, separator)) > 1 for line in lines[:MAX_MEMBERS])

    return _Layout(max(_SEPARATORS, key=lines_split_by))


def _name_columns(layout: _Layout) -> list[int]:
    """Those whose cells, joined, make the name."""
    headings = sorted(_headings_in(layout.header))
    match headings:
        case [(_, only)] | [("first name", _), ("last name", _), ("name", only)]:
            return [only]
        case [("first name", first), ("last name", last)] | [("last name", last), ("name", first)]:
            return [first, last]
    rivals = " and ".join(quoted(layout.header[index]) for _, index in headings[:3])
    raise UnreadableFile(
        f"Line {layout.header_line}: The columns {rivals} could each hold the name. Keep one "
        "headed Name, or two headed First name and Last name."
    )


def _filled_rows(lines: list[str], layout: _Layout) -> Iterator[tuple[int, list[str]]]:
    header = [words_of(cell) for cell in layout.header]
    rows = (
        (line, cells)
        for line, cells in rows_below(layout.header_line, lines, layout.separator)
        if any(cells) and list(map(words_of, cells)) != header
    )
    yield from islice(rows, MAX_MEMBERS)
    if next(rows, None):
        raise UnreadableFile(f"A roster may have {MAX_MEMBERS} rows at most. Split it in two.")


def _read_name(
    cells: list[str], layout: _Layout, columns: list[int] | None, is_guessed: bool
) -> str:
    if columns and any(cells[len(layout.header) :]):
        raise ValueError(
            "It has more cells than the header. Put quotes around a cell that holds "
            f"{layout.separator!r}."
        )
    chosen = [cells[at] for at in columns if at < len(cells)] if columns else cells
    if not (parts := [part for part in chosen if part]):
        raise ValueError("It has no name.")
    advice = "" if columns else " Add a first row that heads the right column Name."
    if len(parts) > 2:
        raise ValueError(f"It has {len(parts)} cells, and each member needs a row.{advice}")
    for part in parts:
        if _NOT_A_NAME.fullmatch(part):
            raise ValueError(f"{quoted(part)} is not a name.{advice}")
    name = " ".join(" ".join(parts).split())
    if is_guessed and _TWO_ALPHABETS.search(name):  # such as José, saved in Western Europe
        raise ValueError(f"{quoted(name)} looks misread. Choose the file's encoding.")
    return name

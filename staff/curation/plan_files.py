"""Plan files: a table with a date, a ruleset and a deck on each row.

Nothing here needs a database. What depends on the schedule is checked in `plans`.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any, Self

from django.utils.text import get_text_list

from cardrules.errors import UNREADABLE, BadDeal, RulesError, UnreadableFile, quoted
from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from common.language import translate as _
from staff.curation.dates import DateOrder, read_date
from staff.curation.decks import (
    GivenDeck,
    clean_title,
    deck_from_cards,
    deck_from_number,
    ruleset_named,
)
from staff.spreadsheets import WHICH_ENCODING, Columns, Pick, Table, read_table, require_room

MAX_ROWS = 1000
MAX_CELL_LENGTH = 2000

REQUIRED = ("date", "ruleset", "deck")
HEADINGS = {
    "date": ("date", "дата"),
    "ruleset": ("ruleset", "rule set", "rules", "правила", "пасьянс"),
    "deck": ("deck", "cards", "колода"),
    "title": ("title", "название"),
}
_WHOLE_NUMBER = re.compile(r"[#№]? ?(\d{1,20})([.,]00?)?")
_GROUPED_NUMBER = re.compile(r"[1-9]\d{0,2}([ ,.'’])\d{3}(\1\d{3}){0,5}")


class BadPlan(RulesError):
    """Everything that is wrong with a plan, line by line."""

    def __init__(self, *errors: str) -> None:
        self.errors = sorted(errors, key=_line_of)
        super().__init__("\n".join(self.errors))


def on_line(line: int, fault: str) -> str:
    return _("Line {line}: {fault}", line=line, fault=fault)


def _line_of(error: str) -> int:
    return int(found[1]) if (found := re.match(r"\w+ (\d+):", error)) else 0


@dataclass(frozen=True)
class PlanRow:
    line: int
    day: date
    given: GivenDeck
    title: str = ""

    @property
    def slot(self) -> tuple[date, str]:
        return self.day, self.given.ruleset.id

    def to_json(self) -> list[Any]:
        given = self.given
        day, deck = self.day.isoformat(), " ".join(given.deck)
        return [self.line, day, self.title, given.ruleset.id, deck, given.reading, given.number]

    @classmethod
    def from_json(cls, stored: list[Any]) -> Self:
        line, day, title, ruleset, deck, reading, number = stored
        given = GivenDeck(RULESETS[ruleset], tuple(deck.split()), reading, number)
        return cls(line, date.fromisoformat(day), given, title)


@dataclass
class PlanFile:
    """What could be read and what could not, so that the schedule can add its own errors."""

    rows: list[PlanRow] = field(default_factory=list)
    faults: dict[int, list[str]] = field(default_factory=dict)  # by line
    days_without_deck: dict[int, date] = field(default_factory=dict)  # by line

    @property
    def errors(self) -> list[str]:
        return [on_line(line, " ".join(faults)) for line, faults in self.faults.items()]

    @contextmanager
    def noting_errors(self, line: int) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            self.faults.setdefault(line, []).append(str(error))


def parse_plan(
    content: bytes | str,
    date_order: DateOrder | None = None,
    encoding: str | None = None,
    today: date | None = None,
    sheet: str | None = None,
) -> PlanFile:
    """With no preview, so the header must name the columns. Raises `BadPlan` if it does not."""
    try:
        table = read_table(content, HEADINGS, MAX_ROWS, encoding, sheet)
        picks = [pick for pick in suggest_rows(table, table.columns) if pick.is_ticked]
        require_room(len(picks), MAX_ROWS)
    except UnreadableFile as error:
        raise BadPlan(str(error)) from None
    if missing := " or ".join(name for name in REQUIRED if name not in table.columns):
        if table.is_unreadable:
            raise BadPlan(str(WHICH_ENCODING))
        if not table.header:
            errors = [_("No header row was found. Name the columns date, ruleset and deck.")]
            if len(table.sheets) > 1:
                listed = ", ".join(table.sheets)
                errors.append(
                    _("Or choose another sheet. The workbook has: {listed}.", listed=listed)
                )
            raise BadPlan(*errors)
        fault = _("The header has no {missing} column, or more than one.", missing=missing)
        raise BadPlan(on_line(table.header.line, fault))
    if not picks:
        raise BadPlan(_("The plan has no rows under its header."))
    return plan_of(table, picks, date_order, today)


def suggest_rows(table: Table, columns: Columns) -> list[Pick]:
    picks = []
    for row in table.rows:
        values = dict.fromkeys(HEADINGS, "") | row.values(columns)
        # A title, a note or a deck number may begin with `#` too. A date or a ruleset cannot.
        keys = values["date"], values["ruleset"]
        is_row = any(keys) and row.cells[0] not in keys
        is_comment = row.cells[0].startswith(("# ", "```")) and not is_row
        title = " ".join(values["title"].split())
        picks.append(Pick(row, values, title, not (is_comment or table.is_heading(row))))
    return picks


def plan_of(
    table: Table, picks: list[Pick], date_order: DateOrder | None, today: date | None
) -> PlanFile:
    file, first_lines = PlanFile(), dict[object, int]()
    read_day = partial(read_date, order=date_order, today=today)
    for pick in picks:
        line, values = pick.row.line, pick.values | {"title": pick.text}
        with file.noting_errors(line):
            if table.overflows(pick.row):
                raise ValueError(
                    _(
                        "It has more cells than the header. Keep the whole deck in one cell, and "
                        "put quotes around a cell that holds the separator."
                    )
                )
            if any(len(value) > MAX_CELL_LENGTH for value in values.values()):
                raise ValueError(
                    _("A cell may have {most} characters at most.", most=MAX_CELL_LENGTH)
                )
            if any(UNREADABLE in value for value in values.values()):
                raise ValueError(WHICH_ENCODING)
            if row := _read_row(file, line, values, read_day):
                _refuse_repeats(row, first_lines)
                file.rows.append(row)
    return file


def _read_row(
    file: PlanFile, line: int, values: dict[str, str], read_day: Callable[[str], date]
) -> PlanRow | None:
    """Each cell is read by itself, so that one fault does not hide the next."""
    day, given, title = None, None, ""
    if empty := [name for name in REQUIRED if not values[name]]:
        file.faults[line] = [
            _("It has no {cells}.", cells=get_text_list([_(name) for name in empty]))
        ]
    with file.noting_errors(line):
        day = read_day(values["date"]) if values["date"] else None
    with file.noting_errors(line):
        if values["ruleset"] and (ruleset := ruleset_named(values["ruleset"])) and values["deck"]:
            given = _read_deck(values["deck"], ruleset)
    with file.noting_errors(line):
        title = clean_title(values["title"])
    if day and not given:
        file.days_without_deck[line] = day
    return PlanRow(line, day, given, title) if day and given else None


def _read_deck(cell: str, ruleset: Ruleset) -> GivenDeck:
    if (number := _read_number(" ".join(cell.split()))) is not None:
        return deck_from_number(ruleset, number)
    if cell.startswith("#") and "\n" not in cell:  # such as #N/A, which is no comment here
        raise BadDeal(_("{text} is neither cards nor a deck number.", text=quoted(cell)))
    try:
        return deck_from_cards(ruleset, cell)
    except RulesError as error:
        # The deal reader counts lines within the cell. They are not the plan's lines.
        first = _("line {number}", number=1)
        fault = re.sub(rf"(?i)^{first}: | \([^()]*{first}\)", "", str(error))
        if fault.lower().startswith(first.removesuffix("1")):
            fault = _("In the deck, {fault}", fault=fault[0].lower() + fault[1:])
        raise BadDeal(fault) from None


def _read_number(text: str) -> int | None:
    """None if the cell does not try to be a number."""
    if whole := _WHOLE_NUMBER.fullmatch(text):
        return int(whole[1])
    # 1.000 might be one, or a thousand.
    if _GROUPED_NUMBER.fullmatch(text) and not re.fullmatch(r"\d+[.,]000", text):
        return int(re.sub(r"\D", "", text))
    if re.fullmatch(r"[-+\d.,' ]+([eE][-+]?\d+)?", text):
        raise BadDeal(
            _(
                "{text} is not a plain deck number. Format the column as text, and write the "
                "number in digits alone.",
                text=quoted(text),
            )
        )
    return None


def _refuse_repeats(row: PlanRow, first_lines: dict[object, int]) -> None:
    if (first := first_lines.setdefault(row.slot, row.line)) != row.line:
        raise ValueError(
            _(
                "{game} on {day} is also on line {first}.",
                game=row.given.ruleset,
                day=row.day,
                first=first,
            )
        )
    if (first := first_lines.setdefault(row.given.deck, row.line)) != row.line:
        raise ValueError(
            _("The same deck is on line {first}. A deck is never used twice.", first=first)
        )

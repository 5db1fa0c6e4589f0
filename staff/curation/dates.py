"""Dates as spreadsheets write them. One that could be read two ways is never guessed at."""

import re
from contextlib import suppress
from datetime import date
from typing import Literal, TypeAlias

from cardrules.errors import quoted

DateOrder: TypeAlias = Literal["day-first", "month-first"]

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_TIME = re.compile(r"[ t]\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(z|utc|[+-]\d\d:?\d\d)?$")
_IN_FIGURES = re.compile(r"(\d{1,4}) ?([-./]) ?(\d\d?) ?\2 ?(\d{1,4})(\.| ?г\.?)?", re.ASCII)
_COMPACT = re.compile(r"(20\d\d)(\d\d)(\d\d)", re.ASCII)
_DAY = r"(?P<day>\d\d?)(st|nd|rd|th|\.)?"
_MONTH = r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_IN_WORDS = [
    re.compile(rf"{_DAY}[ -]{_MONTH},?[ -]{_YEAR}", re.ASCII),
    re.compile(rf"{_MONTH} {_DAY},? {_YEAR}", re.ASCII),
]


def spell(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"


def read_date(text: str, order: DateOrder | None = None) -> date:
    """Raises `ValueError`, with a message for whoever wrote the date."""
    plain = _TIME.sub("", _WEEKDAY.sub("", " ".join(text.lower().split())))
    readings = set()
    for year, month, day in _candidates(plain, order):
        with suppress(ValueError):
            if re.fullmatch(r"(2\d)?\d\d", year):
                readings.add(date(int(year if len(year) == 4 else f"20{year}"), month, day))
    if len(readings) > 1:
        raise ValueError(
            f"The date {quoted(text)} could be {' or '.join(map(spell, sorted(readings)))}. "
            "Write it as year-month-day, or say whether the day or the month comes first."
        )
    if readings:
        return readings.pop()
    if re.fullmatch(r"\d{5}([.,]\d+)?", plain):
        raise ValueError(f"{quoted(text)} is a number, not a date. Format the column as dates.")
    raise ValueError(f"{quoted(text)} is not a date. Write it as 2026-12-25 or 25.12.2026.")


def _candidates(text: str, order: DateOrder | None) -> list[tuple[str, int, int]]:
    """Each year, month and day that the text might mean, whether or not such a day exists."""
    if found := _COMPACT.fullmatch(text):
        return [(found[1], int(found[2]), int(found[3]))]
    if found := _IN_FIGURES.fullmatch(text):
        first, separator, middle, last = found.group(1, 2, 3, 4)
        year_first = (first, int(middle), int(last))
        day_first, month_first = (last, int(middle), int(first)), (last, int(first), int(middle))
        if len(first) > 2:
            return [year_first]
        if order == "month-first":
            return [month_first]
        if order == "day-first" or separator == ".":  # those who write dots put the day first
            return [day_first]
        return [day_first, month_first, year_first]
    return [
        (found["year"], number, int(found["day"]))
        for pattern in _IN_WORDS
        if (found := pattern.fullmatch(text))
        for number, month in enumerate(_MONTHS.split(), start=1)
        if month.startswith(found["month"])
    ]

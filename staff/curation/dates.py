"""Dates as spreadsheets write them. One that could be read two ways is never guessed at."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Literal, TypeAlias

from django.utils.text import get_text_list

from cardrules.errors import quoted
from common.language import format_day
from common.language import translate as _

DateOrder: TypeAlias = Literal["day-first", "month-first"]

# Those who write dots put the day first, whatever the order of the other dates.
_FORMATS = (
    *("%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%d.%m.%Y", "%d.%m.%y"),
    *("%d %b %Y", "%d %B %Y", "%d %b %y", "%d %B %y"),
    *("%b %d %Y", "%B %d %Y", "%b %d %y", "%B %d %y"),
)
_BY_ORDER: dict[DateOrder | None, tuple[str, ...]] = {
    "day-first": ("%d/%m/%Y", "%d/%m/%y"),
    "month-first": ("%m/%d/%Y", "%m/%d/%y"),
    None: ("%d/%m/%Y", "%d/%m/%y", "%m/%d/%Y", "%m/%d/%y", "%y/%m/%d"),
}
_IGNORED = re.compile(
    r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? "
    r"|[ t]\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(z|utc|[+-]\d\d:?\d\d)?$"
    r"|(?<=\d)(st|nd|rd|th|\.$| ?г\.?)|(?<=sep)t\b"
)


def read_date(text: str, order: DateOrder | None = None, today: date | None = None) -> date:
    """Raises `ValueError`, with a message for whoever wrote the date."""
    plain = _IGNORED.sub("", " ".join(text.lower().split()))
    if ahead := re.fullmatch(r"in (\d{1,3}) days?", plain):
        # Django makes the league's time zone the local one.
        return (today or datetime.now().astimezone().date()) + timedelta(days=int(ahead[1]))
    if re.fullmatch(r"\d{5,7}([.,]\d+)?", plain):
        raise ValueError(
            _("{text} is a number, not a date. Format the column as dates.", text=quoted(text))
        )
    if re.search("[a-z]", plain):
        plain = re.sub(r"[-.,/ ]+", " ", plain)
    else:
        plain = re.sub(r" ?([./]) ?", r"\1", plain.replace("-", "/"))
    readings = set()
    for pattern in _FORMATS + _BY_ORDER[order]:
        with suppress(ValueError):
            readings.add(datetime.strptime(plain, pattern).date())  # noqa: DTZ007
    match sorted(day for day in readings if 2000 <= day.year < 3000):
        case [day]:
            return day
        case []:
            raise ValueError(
                _("{text} is not a date. Write it as 2026-12-25 or 25.12.2026.", text=quoted(text))
            )
        case days:
            raise ValueError(
                _(
                    "The date {text} could be {days}. Write it as year-month-day, or say whether "
                    "the day or the month comes first.",
                    text=quoted(text),
                    days=get_text_list([format_day(day) for day in days]),
                )
            )

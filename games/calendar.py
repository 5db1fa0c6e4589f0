"""Which dailies a month has had so far."""

from calendar import monthrange
from datetime import date
from typing import TypedDict

from games.models import Challenge
from games.schedule import day_in_play


class CalendarJson(TypedDict):
    """`days` gives the rulesets that ran on each date of the month.

    On `void_days` a deal was called off, so they break no streak.
    """

    today: date
    first_day: date | None
    days: dict[str, list[str]]
    void_days: list[date]


def calendar_of(month: date | None) -> CalendarJson:
    """This month's, by default."""
    today = day_in_play()
    first = (month or today).replace(day=1)
    opened = Challenge.objects.daily().opened()
    last = first.replace(day=monthrange(first.year, first.month)[1])
    in_month = opened.filter(date__range=(first, last)).order_by("date", "ruleset")
    dailies = in_month.values_list("date", "ruleset", "is_void")
    days: dict[str, list[str]] = {}
    for day, ruleset, _ in dailies:
        days.setdefault(day.isoformat(), []).append(ruleset)
    void = sorted({day for day, _, is_void in dailies if is_void})
    first_day = opened.order_by("date").values_list("date", flat=True).first()
    return CalendarJson(today=today, first_day=first_day, days=days, void_days=void)

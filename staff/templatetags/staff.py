from datetime import datetime, timedelta

from django import template
from django.template.defaultfilters import pluralize
from django.utils import timezone

from staff.curation.calendar import chooser_of
from staff.formats import format_day

register = template.Library()
register.filter("day", format_day)
register.filter("chooser", chooser_of)

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


@register.filter
def moment(at: datetime) -> str:
    local = timezone.localtime(at)
    return f"{local.day} {local:%b %Y, %H:%M:%S}"


@register.filter
def duration(length: timedelta) -> str:
    """In the largest unit that it holds twice."""
    seconds = max(0, int(length.total_seconds()))
    unit, size = next((each for each in _UNITS if seconds >= 2 * each[1]), ("second", 1))
    return f"{seconds // size} {unit}{pluralize(seconds // size)}"


@register.filter
def thousands(number: int) -> str:
    return f"{number:,}"

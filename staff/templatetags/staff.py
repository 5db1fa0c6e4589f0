"""The admin's tags and filters. The settings make them builtins, so no template loads them."""

import re
import secrets
from datetime import datetime, timedelta

from django import template
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.template.defaultfilters import pluralize
from django.template.loader import render_to_string
from django.utils.html import format_html

from common.qr import qr_rows
from common.urls import public_url
from league.settings import local_time, time_zone
from staff.curation.calendar import chooser_of
from staff.events import label_of
from staff.formats import format_day
from staff.moderation.targets import number_of
from staff.views.base import board_url
from staff.views.forms import fingerprint

register = template.Library()
register.filter("day", format_day)
register.filter("chooser", chooser_of)
register.filter("label", label_of)
register.filter("number", number_of)
register.filter("board_url", board_url)

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))
_HIDDEN = '<input type="hidden" name="{}" value="{}" autocomplete="off">'


@register.simple_tag(takes_context=True)
def form_keys(context: template.Context) -> str:
    """In place of `{% csrf_token %}`. See `staff.views.forms`."""
    csrf = ("csrfmiddlewaretoken", context["csrf_token"])
    return format_html(_HIDDEN * 2, *csrf, "form_id", secrets.token_hex(16))


@register.simple_block_tag
def table(content: str, *headings: str, empty: str = "") -> str:
    context = {"rows": content, "headings": headings, "empty": empty}
    return render_to_string("staff/parts/table.html", context)


@register.simple_tag
def shown(*facts: object) -> str:
    return format_html(_HIDDEN, "shown", fingerprint(*facts))


@register.simple_tag(takes_context=True)
def address(context: template.Context, path: str) -> str:
    return public_url(path, context["request"])


@register.inclusion_tag("staff/parts/qr.html", takes_context=True)
def qr(context: template.Context, path: str) -> dict[str, object]:
    rows = qr_rows(address(context, path))
    runs = ((y, run) for y, row in enumerate(rows) for run in re.finditer("1+", row))
    outline = "".join(f"M{run.start()} {y}H{run.end()}v1H{run.start()}z" for y, run in runs)
    return {"side": len(rows) + 8, "outline": outline}


@register.filter
def is_local(request: HttpRequest) -> bool:
    return split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1", "[::1]")


@register.filter
def moment(at: datetime) -> str:
    local = local_time(at)
    return f"{local.day} {local:%b %Y, %H:%M:%S}"


@register.filter
def zoned(at: datetime) -> str:
    local = local_time(at)
    return f"{format_day(local)}, {local:%H:%M} {time_zone()}"


@register.filter
def stopwatch(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds / 1000, 60)
    return f"{minutes:.0f}:{seconds:06.3f}"


@register.filter
def duration(length: timedelta) -> str:
    """In the largest unit that it holds twice."""
    seconds = max(0, int(length.total_seconds()))
    unit, size = next((each for each in _UNITS if seconds >= 2 * each[1]), ("second", 1))
    return f"{seconds // size} {unit}{pluralize(seconds // size)}"


@register.filter
def thousands(number: int) -> str:
    return f"{number:,}"

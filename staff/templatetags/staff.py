"""The admin's tags and filters. The settings make them builtins, so no template loads them."""

import re
import secrets
from datetime import datetime, timedelta

from django import template
from django.forms.utils import flatatt
from django.template.base import NodeList, Parser, Token
from django.template.loader import render_to_string
from django.utils import dateformat
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language, ngettext_lazy

from common.language import format_day, speaking, thousands
from common.language import translate as _
from common.qr import qr_rows
from common.urls import public_url
from league.settings import current, local_time, time_zone
from staff.curation.calendar import chooser_of, is_automatic
from staff.events import label_of
from staff.moderation.targets import number_of
from staff.views.base import board_url
from staff.views.forms import fingerprint

register = template.Library()
register.filter("day", format_day)
register.filter("chooser", chooser_of)
register.filter("is_automatic", is_automatic)
register.filter("thousands", thousands)
register.filter("game", lambda ruleset: _(ruleset.name))
register.filter("label", label_of)
register.filter("number", number_of)
register.filter("board_url", board_url)

_UNITS = {
    86400: ngettext_lazy("{count} day", "{count} days", "count"),
    3600: ngettext_lazy("{count} hour", "{count} hours", "count"),
    60: ngettext_lazy("{count} minute", "{count} minutes", "count"),
    1: ngettext_lazy("{count} second", "{count} seconds", "count"),
}
_HIDDEN = '<input type="hidden" name="{}" value="{}" autocomplete="off">'


@register.simple_block_tag(takes_context=True)
def post_form(
    context: template.Context, content: str, shown: object = None, once: bool = False, **attrs: str
) -> str:
    """With the keys that `staff.views.forms` checks. `once` has the page ignore a double click."""
    keys = {"csrfmiddlewaretoken": context["csrf_token"], "form_id": secrets.token_hex(16)}
    if shown is not None:
        keys["shown"] = fingerprint(shown)
    attributes = flatatt({**attrs, "data-once": bool(once)})
    hidden = format_html_join("", _HIDDEN, keys.items())
    return format_html('<form method="post"{}>{}{}</form>', attributes, hidden, content)


@register.simple_block_tag
def table(content: str, *headings: str, empty: str = "", has_ticks: bool = False) -> str:
    context = {"rows": content, "headings": headings, "empty": empty, "has_ticks": has_ticks}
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


class _Printed(template.Node):
    def __init__(self, nodelist: NodeList) -> None:
        self.nodelist = nodelist

    def render(self, context: template.Context) -> str:
        with speaking(current().language or str(get_language())):
            return self.nodelist.render(context)


@register.tag
def printed(parser: Parser, token: Token) -> template.Node:
    """What members will read: it is in the league's language, if that has been chosen."""
    nodelist = parser.parse(["endprinted"])
    parser.delete_first_token()
    return _Printed(nodelist)


@register.filter
def moment(at: datetime) -> str:
    return dateformat.format(local_time(at), _("j M Y, H:i:s"))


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
    size = next((each for each in _UNITS if seconds >= 2 * each), 1)
    return _UNITS[size].format(count=seconds // size)

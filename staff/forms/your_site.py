"""What ties the league to the organiser's own site."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from django import forms
from django.core.validators import URLValidator

from common.environment import DEFAULT_PORTS
from common.language import translate_lazy as _
from league.identity import LinkJson
from league.models import MAX_STYLESHEET
from staff.forms.base import Form, LabelField, TextField

MAX_SITES, MAX_LINKS = 20, 6
_CODE = {"spellcheck": "false", "autocapitalize": "off"}


class YourSiteForm(Form):
    sites = TextField(
        3,
        _CODE,
        label=_("Sites that may show the game"),
        max_length=4000,
        required=False,
        help_text=_(
            "One on each line, such as https://www.example.org. "
            "The league's own address needs no listing."
        ),
    )
    links = TextField(
        3,
        label=_("Header links"),
        max_length=2000,
        required=False,
        help_text=_("One on each line, with its words first: Forum https://example.org/forum"),
    )
    stylesheet = TextField(
        8,
        _CODE,
        label=_("Stylesheet"),
        max_length=MAX_STYLESHEET,
        required=False,
        help_text=_(
            "CSS for the players' pages, and never for the admin. "
            "Its pictures and fonts must be on the league's own host."
        ),
    )

    def clean_sites(self) -> list[str]:
        return list(dict.fromkeys(map(_origin_of, self._lines("sites", MAX_SITES))))

    def clean_links(self) -> list[LinkJson]:
        return [_link_of(line) for line in self._lines("links", MAX_LINKS)]

    def _lines(self, field: str, most: int) -> list[str]:
        lines = [line.strip() for line in self.cleaned_data[field].splitlines() if line.strip()]
        if len(lines) > most:
            raise forms.ValidationError(_("Give {n} at most.", n=most))
        return lines


def _origin_of(address: str) -> str:
    """As a browser writes it. It goes into a header, so nothing else may pass."""
    with suppress(ValueError):
        parts = urlsplit(address)
        host = (parts.hostname or "").encode("idna").decode()
        if parts.scheme in DEFAULT_PORTS and re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", host):
            port = "" if parts.port in (None, DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
            if not re.search(r"[\s,;]", address):  # a second address would be lost
                return f"{parts.scheme}://{host}{port}"
    message = _(
        "“{line}” is not the address of one site, such as https://www.example.org.", line=address
    )
    raise forms.ValidationError(message)


def _link_of(line: str) -> LinkJson:
    try:
        label, url = line.rsplit(maxsplit=1)
        URLValidator(["https", "http"])(url)
    except (ValueError, forms.ValidationError):
        message = _(
            "“{line}” needs words, and then a whole link such as https://example.org.", line=line
        )
        raise forms.ValidationError(message) from None
    return {"label": LabelField(30).clean(label), "url": url}

from functools import cache
from typing import Any
from urllib.parse import unquote
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.core.validators import URLValidator, validate_email
from django.utils.dates import WEEKDAYS
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from cardrules.registry import RULESETS
from common.db.fields import ruleset_choices
from common.http import MAX_LOGO_BYTES
from common.language import translate_lazy as _
from common.problems import Problem
from league import logos
from league.models import Joining, Reading
from league.settings import ruleset_order
from staff.forms.base import DayField, Form, LabelField, NewPasswordField, TextField, size_limit


@cache
def _zones() -> list[tuple[str, StrOrPromise]]:
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return [
        ("", _("The default, UTC")),
        *((name, name.replace("_", " ")) for name in names),
    ]


class BasicsForm(Form):
    name = LabelField(40, label=_("The league's name"))
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zones,
        required=False,
        help_text=_("New deals open at midnight here."),
    )
    language = forms.ChoiceField(
        label=_("The league's language"),
        choices=[("", _("Each browser's own, or else English")), *settings.LANGUAGES],
        required=False,
        help_text=_(
            "For chat posts, print and guests' names. Players and staff can still choose their own."
        ),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if settings.TIME_ZONE_IS_SET:
            self.initial["time_zone"] = settings.TIME_ZONE
            self.fields["time_zone"] = forms.CharField(
                label=_("Time zone"),
                disabled=True,
                help_text=_("PATIENCE_TIME_ZONE is set on the server, and wins over this page."),
            )

    def clean(self) -> None:
        if settings.TIME_ZONE_IS_SET:
            del self.cleaned_data["time_zone"]


class LeagueForm(BasicsForm):
    field_order = ["name", "logo", "remove_logo", "accent", "welcome", "contact", "language"]

    logo = forms.FileField(
        label=_("Logo"),
        required=False,
        widget=forms.FileInput(
            {"accept": "image/png,image/jpeg,image/webp,image/gif", **size_limit(MAX_LOGO_BYTES)}
        ),
        help_text=_(
            "PNG, JPEG, WebP or GIF, up to {most} MB. Square is best.", most=MAX_LOGO_BYTES // 2**20
        ),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    accent = forms.RegexField(
        r"\A#?([0-9a-fA-F]{3}){1,2}\Z",
        label=_("Accent colour"),
        required=False,
        strip=True,
        widget=forms.TextInput({"data-colour": _("Pick a colour"), "placeholder": "#047857"}),
        help_text=_("It is made darker or lighter where text needs that. Left empty, it is green."),
        error_messages={"invalid": _("Pick a colour, or write one as #1a6b4a.")},
    )
    welcome = TextField(
        rows=4,
        label=_("Welcome text"),
        max_length=1000,
        required=False,
        help_text=_("Plain text. Visitors see it too, even if only members may read the boards."),
    )
    contact = forms.CharField(
        label=_("Contact link"),
        max_length=200,
        required=False,
        help_text=_("Such as https://example.org/club or mailto:club@example.org."),
    )

    has_divisions = forms.BooleanField(
        label=_("Divisions"),
        required=False,
        help_text=_(
            "Players meet one rival a day on the daily deals, and go up or down each week."
        ),
    )

    def clean_accent(self) -> str:
        digits = self.cleaned_data["accent"].removeprefix("#").lower()
        if len(digits) == 3:
            digits = "".join(digit * 2 for digit in digits)
        return f"#{digits}" if digits else ""

    def clean_logo(self) -> bytes | None:
        if not (upload := self.cleaned_data["logo"]):
            return None
        try:
            return logos.as_square_png(upload.read(MAX_LOGO_BYTES + 1))
        except Problem as problem:
            raise forms.ValidationError(problem.detail) from None

    def clean_contact(self) -> str:
        scheme, colon, rest = self.cleaned_data["contact"].partition(":")
        link = f"{scheme.lower()}{colon}{rest}"
        try:
            if link.startswith("mailto:") and link.isprintable():
                validate_email(unquote(rest.partition("?")[0]))
            elif link:
                URLValidator(["https", "http"])(link)
        except forms.ValidationError:
            raise forms.ValidationError(
                _("Give a whole link that begins with https://, http:// or mailto:.")
            ) from None
        return link


class AccessForm(Form):
    joining = forms.ChoiceField(label=_("Who may join"), choices=Joining, widget=forms.RadioSelect)
    reading = forms.ChoiceField(
        label=_("Who may see names and results"),
        choices=Reading,
        widget=forms.RadioSelect,
    )


class SetupForm(BasicsForm, AccessForm):
    field_order = [
        "code",
        "account",
        "password",
        "password_again",
        "name",
        "language",
        "time_zone",
        "running",
    ]

    code = forms.CharField(
        label=_("Set-up code"),
        max_length=100,
        widget=forms.TextInput({"data-from-link": "", "autocomplete": "off"}),
        help_text=_("The part after the # in the link that the league printed when it started."),
    )
    account = forms.CharField(
        label=_("Your name"),
        max_length=100,
        widget=forms.TextInput({"autocomplete": "username"}),
        help_text=_("You sign in with it, here and to play."),
    )
    password = NewPasswordField(label=_("Password"), help_text=_("At least 8 characters."))
    password_again = NewPasswordField(label=_("Password again"))
    running = forms.TypedMultipleChoiceField(
        label=_("Games that get a deal every day"),
        choices=ruleset_choices,
        coerce=RULESETS.get,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("A small club does best with one or two, so that everyone meets on one board."),
        error_messages={"required": _("Tick at least one game.")},
    )

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.pop("password_again", None) != self.cleaned_data.get("password"):
            self.add_error("password_again", _("The two passwords differ."))


class SeasonForm(Form):
    name = LabelField(60, label=pgettext_lazy("of a thing", "Name"))
    first_day = DayField(label=_("First day"))
    last_day = DayField(label=_("Last day"), help_text=_("Results of both days count."))
    rulesets = forms.MultipleChoiceField(
        label=_("Only these games"),
        choices=ruleset_choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_(
            "Tick none to count them all. Those that you tick also decide the day's matches."
        ),
    )
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Only these days"),
        choices=WEEKDAYS,
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Tick none to count them all. A day off has no matches."),
    )
    best_days = forms.IntegerField(
        label=_("Best days a week"),
        min_value=1,
        max_value=7,
        required=False,
        help_text=_(
            "Count only so many of each player's days, from Monday to Sunday, so that a missed day "
            "need cost nothing. Leave it empty to count them all."
        ),
    )

    def clean_rulesets(self) -> list[str]:
        return [each for each in ruleset_order() if each in self.cleaned_data["rulesets"]]

    def clean_weekdays(self) -> list[int]:
        return sorted(set(self.cleaned_data["weekdays"]))

    def clean(self) -> None:
        days = len(self.cleaned_data.get("weekdays", [])) or 7
        if (self.cleaned_data.get("best_days") or 0) > days:
            self.add_error(
                "best_days", _("Give {days} at most: no more days of a week are ticked.", days=days)
            )
        for field in ("first_day", "last_day"):
            if (day := self.cleaned_data.get(field)) and not 2000 <= day.year < 3000:
                self.add_error(field, _("Give a year from 2000 to 2999."))


class BackupPartForm(Form):
    """With no `offset` and `size`, the part is the whole file."""

    code = forms.CharField(max_length=100)
    file = forms.FileField()
    offset = forms.IntegerField(min_value=0, required=False)
    size = forms.IntegerField(min_value=0, required=False)  # of the whole file

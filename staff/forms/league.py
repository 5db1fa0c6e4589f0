from calendar import day_name
from functools import cache
from typing import Any
from urllib.parse import unquote
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.core.validators import URLValidator, validate_email

from common.db.fields import ruleset_choices
from common.http import MAX_LOGO_BYTES
from common.names import clean_label
from common.problems import Problem
from league import logos
from league.models import Joining, Reading
from league.settings import ruleset_order
from staff.forms.base import DayField, Form, NewPasswordField, TextField

LANGUAGES = {"en": "English", "ru": "Русский"}  # those of the web client


class LabelField(forms.CharField):
    """A name that is fit to be shown anywhere."""

    def __init__(self, longest: int, **options: Any) -> None:
        super().__init__(max_length=longest, **options)
        self.longest = longest

    def clean(self, value: Any) -> str:
        try:
            return clean_label(super().clean(value), self.longest)
        except Problem as problem:
            raise forms.ValidationError(problem.detail) from None


@cache
def _zones() -> list[tuple[str, str]]:
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return [("", "The default, UTC"), *((name, name.replace("_", " ")) for name in names)]


class NameAndZoneForm(Form):
    name = LabelField(40, label="The league's name")
    time_zone = forms.ChoiceField(
        choices=_zones, required=False, help_text="New deals open at midnight here."
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if settings.TIME_ZONE_IS_SET:
            self.initial["time_zone"] = settings.TIME_ZONE
            self.fields["time_zone"] = forms.CharField(
                disabled=True,
                help_text="PATIENCE_TIME_ZONE is set on the server, and wins over this page.",
            )

    def clean(self) -> None:
        if settings.TIME_ZONE_IS_SET:
            del self.cleaned_data["time_zone"]


class LeagueForm(NameAndZoneForm):
    field_order = ["name", "logo", "remove_logo", "accent", "welcome", "contact", "language"]

    logo = forms.FileField(
        required=False,
        widget=forms.FileInput(
            {"accept": "image/png,image/jpeg,image/webp,image/gif", "data-most": MAX_LOGO_BYTES}
        ),
        help_text=f"PNG, JPEG, WebP or GIF, up to {MAX_LOGO_BYTES // 2**20} MB. Square is best.",
    )
    remove_logo = forms.BooleanField(label="Remove the logo", required=False)
    accent = forms.RegexField(
        r"\A#?([0-9a-fA-F]{3}){1,2}\Z",
        label="Accent colour",
        required=False,
        strip=True,
        widget=forms.TextInput({"data-colour": "", "placeholder": "#047857"}),
        help_text="It is made darker or lighter where text needs that. Left empty, it is green.",
        error_messages={"invalid": "Pick a colour, or write one as #1a6b4a."},
    )
    welcome = TextField(
        rows=4,
        label="Welcome text",
        max_length=1000,
        required=False,
        help_text="Plain text. Visitors see it too, even if only members may read the boards.",
    )
    contact = forms.CharField(
        label="Contact link",
        max_length=200,
        required=False,
        help_text="Such as https://example.org/club or mailto:club@example.org.",
    )
    language = forms.ChoiceField(
        label="Default language",
        choices=[("", "Each browser's own"), *LANGUAGES.items()],
        required=False,
        help_text="A player can still choose another.",
    )
    has_divisions = forms.BooleanField(
        label="Divisions",
        required=False,
        help_text="Players meet one rival a day on the daily deals, and go up or down each week.",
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
                "Give a whole link that begins with https://, http:// or mailto:."
            ) from None
        return link


class AccessForm(Form):
    joining = forms.ChoiceField(label="Who may join", choices=Joining, widget=forms.RadioSelect)
    reading = forms.ChoiceField(
        label="Who may see names and results", choices=Reading, widget=forms.RadioSelect
    )


class SetupForm(NameAndZoneForm, AccessForm):
    field_order = ["code", "account", "password", "password_again", "name", "time_zone", "running"]

    code = forms.CharField(
        label="Set-up code",
        max_length=100,
        widget=forms.TextInput({"data-from-link": "", "autocomplete": "off"}),
        help_text="The part after the # in the link that the league printed when it started.",
    )
    account = forms.CharField(
        label="Your name",
        max_length=100,
        widget=forms.TextInput({"autocomplete": "username"}),
        help_text="You sign in with it, here and to play.",
    )
    password = NewPasswordField(help_text="At least 8 characters.")
    password_again = NewPasswordField()
    running = forms.MultipleChoiceField(
        label="Games that get a deal every day",
        choices=ruleset_choices,
        widget=forms.CheckboxSelectMultiple,
        help_text="A small club does best with one or two, so that everyone meets on one board.",
        error_messages={"required": "Tick at least one game."},
    )

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.pop("password_again", None) != self.cleaned_data.get("password"):
            self.add_error("password_again", "The two passwords differ.")


class SeasonForm(Form):
    name = LabelField(60)
    first_day = DayField()
    last_day = DayField(help_text="Results of both days count.")
    rulesets = forms.MultipleChoiceField(
        label="Only these games",
        choices=ruleset_choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick none to count them all. Those that you tick also decide the day's matches.",
    )
    weekdays = forms.TypedMultipleChoiceField(
        label="Only these days",
        choices=list(enumerate(day_name)),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick none to count them all. A day off has no matches.",
    )
    best_days = forms.IntegerField(
        label="Best days a week",
        min_value=1,
        max_value=7,
        required=False,
        help_text="Count only so many of each player's days, from Monday to Sunday, so that a "
        "missed day need cost nothing. Leave it empty to count them all.",
    )

    def clean_rulesets(self) -> list[str]:
        return [each for each in ruleset_order() if each in self.cleaned_data["rulesets"]]

    def clean_weekdays(self) -> list[int]:
        return sorted(set(self.cleaned_data["weekdays"]))

    def clean(self) -> None:
        days = len(self.cleaned_data.get("weekdays", [])) or 7
        if (self.cleaned_data.get("best_days") or 0) > days:
            self.add_error("best_days", f"Give {days} at most: no more days of a week are ticked.")
        for field in ("first_day", "last_day"):
            if (day := self.cleaned_data.get(field)) and not 2000 <= day.year < 3000:
                self.add_error(field, "Give a year from 2000 to 2999.")


class BackupPartForm(Form):
    """With no `offset` and `size`, the part is the whole file."""

    code = forms.CharField(max_length=100)
    file = forms.FileField()
    offset = forms.IntegerField(min_value=0, required=False)
    size = forms.IntegerField(min_value=0, required=False, help_text="Of the whole file.")

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import pgettext_lazy

from cardrules.registry import RULESETS
from common.language import translate_lazy as _
from common.problems import Problem
from events.hosting import MAX_MINUTES, MAX_ROUNDS, faults_in_times
from events.models import MAX_NAME_LENGTH, TieBreak
from games.models import Difficulty
from players.models import Player
from staff.forms.base import Form, LabelField
from staff.team import player_named


class RoundsWidget(forms.MultiWidget):
    template_name = "staff/parts/rounds_widget.html"

    def __init__(self) -> None:
        limits = {"min": 0, "max": MAX_ROUNDS, "placeholder": 0}
        super().__init__(
            {
                ruleset.id: forms.NumberInput(limits | {"title": _(ruleset.name)})
                for ruleset in RULESETS.values()
            }
        )

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        """Django takes any sequence for the counts, and an event's rulesets are a tuple."""
        counts = self.decompress(value) if isinstance(value, tuple) else value
        return super().get_context(name, counts, attrs)

    def decompress(self, value: tuple[str, ...] | None) -> list[int | None]:
        return [(value or ()).count(ruleset) or None for ruleset in RULESETS]


class RoundsField(forms.MultiValueField):
    """A count for each ruleset, cleaned to a ruleset for each round."""

    widget = RoundsWidget

    def __init__(self, **options: Any) -> None:
        counts = [forms.IntegerField(min_value=0, required=False) for _ in RULESETS]
        super().__init__(counts, require_all_fields=False, required=False, **options)

    def compress(self, counts: list[int | None]) -> list[str]:
        if not 1 <= sum(filter(None, counts)) <= MAX_ROUNDS:
            raise forms.ValidationError(_("Choose 1 to {most} rounds in all.", most=MAX_ROUNDS))
        pairs = zip(RULESETS, counts, strict=True)
        return [ruleset for ruleset, count in pairs for __ in range(count or 0)]


class MinutesField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_MINUTES, **options)


class EventForm(Form):
    name = LabelField(MAX_NAME_LENGTH, label=pgettext_lazy("of a thing", "Name"))
    rulesets = RoundsField(label=_("Rounds"), help_text=_("How many of each ruleset."))
    difficulty = forms.ChoiceField(
        label=_("Difficulty"),
        choices=[("", _("Any")), *Difficulty.choices],
        required=False,
    )
    opens_at = forms.DateTimeField(
        label=_("Start, in {zone} time", zone=lazy(timezone.get_current_timezone_name, str)()),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        help_text=_("Left empty, it waits until you start it."),
    )
    repeats_weekly = forms.BooleanField(label=_("Repeat weekly, at the same time"), required=False)
    minutes = MinutesField(
        label=_("Length in minutes"),
        initial=60,
        help_text=_("A day is 1440, and a week 10080."),
    )
    player_minutes = MinutesField(
        label=_("Each player's own clock, in minutes"),
        required=False,
        help_text=_("It runs from their first round. Left empty, they have until the end."),
    )
    tie_break = forms.ChoiceField(label=_("Tie-break"), choices=TieBreak.choices)
    allows_bots = forms.BooleanField(label=_("Bots may enter"), required=False)

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("repeats_weekly") and "opens_at" in given and not given["opens_at"]:
            self.add_error("opens_at", _("An event that repeats needs a start."))
        for field, fault in faults_in_times(given).items():
            self.add_error(field, fault)


class MoreTimeForm(Form):
    minutes = MinutesField(label=_("Minutes to add"))


class EntrantForm(Form):
    entrant = forms.CharField(label=_("Entrant"), max_length=100)

    def clean_entrant(self) -> Player:
        try:
            return player_named(self.cleaned_data["entrant"])
        except Problem as problem:
            raise forms.ValidationError(problem.detail) from None

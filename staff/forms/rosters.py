from typing import Any

from django import forms

from players.models import Player
from staff.forms.base import Form, IdsField, SpreadsheetForm
from staff.organising.roster_files import MAX_MEMBERS, MAX_ROSTER_BYTES, Roster, parse_roster
from staff.organising.rosters import not_signed_in


class RosterForm(SpreadsheetForm):
    max_bytes = MAX_ROSTER_BYTES

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["text"].label = "Or paste the names, one on each line"

    def roster(self) -> Roster:
        return parse_roster(self.content(), self.cleaned_data["encoding"] or None)


class PreviewedRosterForm(Form):
    """The preview carries the names, so that nothing is stored until it is confirmed."""

    names = forms.CharField(widget=forms.HiddenInput)

    def clean_names(self) -> Roster:
        if len(names := self.cleaned_data["names"].splitlines()) > MAX_MEMBERS:
            raise forms.ValidationError(f"A roster may have {MAX_MEMBERS} rows at most.")
        return Roster(dict(enumerate(names, start=1)))


class NewSlipsForm(Form):
    members = IdsField(coerce=int, error_messages={"required": "Tick at least one member."})

    def clean_members(self) -> list[Player]:
        ticked = set(self.cleaned_data["members"])
        if len(members := list(not_signed_in().filter(pk__in=ticked))) != len(ticked):
            raise forms.ValidationError("One of them has signed in meanwhile, so nothing was done.")
        return members

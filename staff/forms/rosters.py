from typing import Any

from django import forms

from staff.forms.base import Form, SpreadsheetForm
from staff.organising.roster_files import MAX_MEMBERS, MAX_ROSTER_BYTES, Roster, parse_roster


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

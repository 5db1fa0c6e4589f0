from typing import Any

from django import forms

from cardrules.errors import RulesError
from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from games.fields import ruleset_choices
from staff.spreadsheets import ENCODINGS


class Form(forms.Form):
    template_name = "staff/parts/form.html"


class DayField(forms.DateField):
    def __init__(self, **options: Any) -> None:
        picker = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
        super().__init__(input_formats=["%Y-%m-%d"], widget=picker, **options)


class IdsField(forms.TypedMultipleChoiceField):
    """Any numbers that a database could look up."""

    def valid_value(self, value: str) -> bool:
        return value.isascii() and value.isdigit() and len(value) < 19


class RulesetField(forms.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(choices=ruleset_choices, **options)

    def clean(self, value: Any) -> Ruleset | None:
        return RULESETS.get(super().clean(value))


class PastedOrUploadedForm(Form):
    """Text that may come either way."""

    max_bytes: int
    file = forms.FileField(required=False, allow_empty_file=True)
    text = forms.CharField(
        required=False, strip=False, widget=forms.Textarea({"rows": 6, "spellcheck": "false"})
    )

    def contents(self) -> list[bytes | str]:
        """Of a file, one byte past the limit is enough for its reader to refuse it."""
        text, file = self.cleaned_data.get("text", ""), self.cleaned_data.get("file")
        return [
            *([text] if text.strip() else []),
            *([file.read(self.max_bytes + 1)] if file else []),
        ]


class SpreadsheetForm(PastedOrUploadedForm):
    field_order = ["file", "encoding"]

    encoding = forms.ChoiceField(
        label="The file's encoding", choices=[("", "Detect it"), *ENCODINGS.items()], required=False
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["file"].label = "Upload a CSV file"

    def content(self) -> bytes | str:
        if len(contents := self.contents()) != 1:
            raise RulesError("Either upload a file or paste the cells.")
        return contents[0]

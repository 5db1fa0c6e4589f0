from typing import Any

from django import forms

from cardrules.errors import RulesError
from staff.curation.plan_files import ENCODINGS, MAX_PLAN_BYTES, PlanFile, PlanRow, parse_plan
from staff.forms.base import PastedOrUploadedForm


class PlanForm(PastedOrUploadedForm):
    max_bytes = MAX_PLAN_BYTES
    field_order = ["file", "encoding"]

    encoding = forms.ChoiceField(
        label="The file's encoding", choices=[("", "Detect it"), *ENCODINGS.items()], required=False
    )
    date_order = forms.ChoiceField(
        label="A date such as 03/04/2027 means",
        choices=[("", "Do not guess"), ("day-first", "3 April"), ("month-first", "March 4")],
        required=False,
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["file"].label = "Upload a CSV file"
        self.fields["text"].label = "Or paste the cells, with their header"

    def plan_file(self) -> PlanFile:
        if len(contents := self.contents()) != 1:
            raise RulesError("Either upload a file or paste the cells.")
        given = self.cleaned_data
        return parse_plan(contents[0], given["date_order"] or None, given["encoding"] or None)

    def rows(self) -> list[PlanRow]:
        return self.plan_file().every_row()

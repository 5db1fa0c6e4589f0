from typing import Any

from django import forms

from league.settings import local_date
from staff.curation.plan_files import MAX_PLAN_BYTES, PlanFile, PlanRow, parse_plan
from staff.forms.base import SpreadsheetForm


class PlanForm(SpreadsheetForm):
    max_bytes = MAX_PLAN_BYTES

    date_order = forms.ChoiceField(
        label="A date such as 03/04/2027 means",
        choices=[("", "Do not guess"), ("day-first", "3 April"), ("month-first", "March 4")],
        required=False,
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["text"].label = "Or paste the cells, with their header"

    def plan_file(self) -> PlanFile:
        given = self.cleaned_data
        return parse_plan(
            self.content(), given["date_order"] or None, given["encoding"] or None, local_date()
        )

    def rows(self) -> list[PlanRow]:
        return self.plan_file().every_row()

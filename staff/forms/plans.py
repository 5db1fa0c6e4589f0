from typing import get_args

from cardrules.errors import RulesError
from common.language import translate as _
from common.language import translate_lazy
from league.settings import local_date
from staff.curation import plan_files
from staff.curation.dates import DateOrder
from staff.curation.plan_files import PlanFile
from staff.forms.tables import TableForm
from staff.spreadsheets import Pick

_DATE_ORDERS = {
    "": translate_lazy("Do not guess"),
    "day-first": translate_lazy("3 April"),
    "month-first": translate_lazy("March 4"),
}


class PlanForm(TableForm):
    headings = plan_files.HEADINGS
    column_labels = {
        "date": translate_lazy("Column of dates"),
        "ruleset": translate_lazy("Column of rulesets"),
        "deck": translate_lazy("Column of decks"),
        "title": translate_lazy("Column of titles"),
    }
    most_rows = plan_files.MAX_ROWS
    paste_label = translate_lazy("Or paste the cells")

    def suggest_rows(self) -> list[Pick]:
        return plan_files.suggest_rows(self.table, self.columns)

    def find_faults(self) -> None:
        sent = self.data.get("date_order")
        order = next((each for each in get_args(DateOrder) if each == sent), None)
        self.ask("date_order", _("A date such as 03/04/2027 means"), _DATE_ORDERS, order or "")
        self._file = plan_files.plan_of(self.table, self.ticked, order, local_date())
        for pick in self.picks:
            pick.fault = " ".join(self._file.faults.get(pick.row.line, ()))

    def plan_file(self) -> PlanFile:
        if "suggested" in self.data:
            self.require_as_previewed()
        if missing := [name for name in plan_files.REQUIRED if name not in self.columns]:
            raise RulesError(
                _(
                    "Choose a column for each of these: {cells}.",
                    cells=[_(name) for name in missing],
                )
            )
        self.require_rows()
        return self._file

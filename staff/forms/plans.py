from typing import get_args

from cardrules.errors import RulesError
from common.language import translate_lazy as _
from league.settings import local_date
from staff.curation import plan_files
from staff.curation.dates import DateOrder
from staff.curation.plan_files import PlanFile
from staff.forms.tables import TableForm
from staff.spreadsheets import Pick

_DATE_ORDERS = {
    "": _("Do not guess"),
    "day-first": _("3 April"),
    "month-first": _("March 4"),
}


class PlanForm(TableForm):
    headings = plan_files.HEADINGS
    column_labels = {
        "date": _("Column of dates"),
        "ruleset": _("Column of rulesets"),
        "deck": _("Column of decks"),
        "title": _("Column of titles"),
    }
    most_rows = plan_files.MAX_ROWS
    paste_label = _("Or paste the cells")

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

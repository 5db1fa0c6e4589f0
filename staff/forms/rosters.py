from django import forms

from cardrules.errors import RulesError
from common.language import translate_lazy as _
from league.models import Reading
from players.models import Player
from staff.forms.base import Form, IdsField
from staff.forms.tables import TableForm
from staff.organising import roster_files, rosters
from staff.organising.cards import card_holders
from staff.spreadsheets import Columns, Pick


class RosterForm(TableForm):
    headings = roster_files.HEADINGS
    column_labels = {
        "name": _("Column of names"),
        "last name": _("Column of last names, if apart"),
        "team": _("Column of teams, if any"),
    }
    most_rows = roster_files.MAX_MEMBERS
    paste_label = _("Or paste the names, one on each line")

    @property
    def keeps_names_private(self) -> bool:
        """Unless the organiser chose otherwise."""
        return bool(self.data.get("reading") != Reading.PUBLIC)

    def suggest_columns(self) -> Columns:
        return roster_files.suggest_columns(self.table)

    def suggest_rows(self) -> list[Pick]:
        picks = roster_files.suggest_rows(self.table, self.columns)
        self._known = rosters.tick_only_the_new(picks)
        return picks

    def find_faults(self) -> None:
        rosters.find_faults(self.picks)
        known = (pick for pick in self.picks if pick.row.line in self._known and not pick.is_ticked)
        self.offered_moves = rosters.find_moves(
            {self._known[each.row.line]: each for each in known}
        )
        self.moves = self.offered_moves if self.offered_moves and self._answer("move", "on") else []
        rosters.find_team_faults([*self.ticked, *(move.pick for move in self.moves)])

    def confirmed(self) -> list[Pick]:
        self.require_as_previewed()
        if self.ticked or not self.moves:
            self.require_rows()
        if lines := [str(pick.row.line) for pick in self.picks if pick.fault]:
            raise RulesError(
                _(
                    "Nobody was added. Mend or untick these lines: {listed}.",
                    listed=", ".join(lines),
                )
            )
        return self.ticked


class NewCardsForm(Form):
    members = IdsField(coerce=int, error_messages={"required": _("Tick at least one member.")})

    def clean_members(self) -> list[Player]:
        ticked = set(self.cleaned_data["members"])
        if len(members := list(card_holders().filter(pk__in=ticked))) != len(ticked):
            raise forms.ValidationError(
                _("One of them cannot be given a card, so nothing was done.")
            )
        return members

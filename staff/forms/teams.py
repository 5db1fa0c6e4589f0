from django import forms
from django.utils.translation import pgettext_lazy

from common.language import translate_lazy as _
from common.names import MAX_NAME_LENGTH
from matches.teams.models import Team
from players.models import Player
from staff.forms.base import Form, IdsField, LabelField
from staff.moderation.lookup import accounts

NO_TEAM = "none"


class TeamForm(Form):
    name = LabelField(MAX_NAME_LENGTH, label=pgettext_lazy("of a thing", "Name"))


def _team_choices() -> list[tuple[object, str]]:
    return [
        ("", _("Choose a team")),
        *Team.objects.values_list("pk", "name"),
        (NO_TEAM, _("No team")),
    ]


class PlacingForm(Form):
    members = IdsField(coerce=int, error_messages={"required": _("Tick at least one member.")})
    team = forms.ChoiceField(
        choices=_team_choices,
        error_messages={
            "required": _("Choose a team."),
            "invalid_choice": _("That team has gone."),
        },
    )

    def clean_members(self) -> list[Player]:
        ticked = set(self.cleaned_data["members"])
        if len(members := list(accounts().filter(pk__in=ticked))) != len(ticked):
            raise forms.ValidationError(_("One of them has no account now, so nothing was done."))
        return members

    def clean_team(self) -> Team | None:
        chosen = self.cleaned_data["team"]
        return None if chosen == NO_TEAM else Team.objects.get(pk=chosen)

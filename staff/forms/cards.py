from django import forms

from players.models import Player
from staff.forms.base import Form, IdsField
from staff.organising.cards import card_holders


class NewCardsForm(Form):
    members = IdsField(coerce=int, error_messages={"required": "Tick at least one member."})

    def clean_members(self) -> list[Player]:
        ticked = set(self.cleaned_data["members"])
        if len(members := list(card_holders().filter(pk__in=ticked))) != len(ticked):
            raise forms.ValidationError("One of them cannot be given a card, so nothing was done.")
        return members

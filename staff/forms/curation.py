from typing import Any

from django import forms

from cardrules.errors import RulesError
from cardrules.files.tokens import MAX_FILE_BYTES
from cardrules.numbered import LAST_NUMBER
from common.db.fields import ruleset_choices
from games.models import Difficulty
from staff.curation import decks
from staff.curation.pool import VERDICTS
from staff.curation.search import HIGHEST_PAR, MOST_WANTED
from staff.forms.base import DayField, Form, IdsField, PastedOrUploadedForm, RulesetField


class SearchForm(Form):
    ruleset = RulesetField()
    wanted = forms.IntegerField(label="How many", min_value=1, max_value=MOST_WANTED, initial=7)
    lowest_par = forms.IntegerField(min_value=0, max_value=HIGHEST_PAR, required=False)
    highest_par = forms.IntegerField(min_value=0, max_value=HIGHEST_PAR, required=False)
    easiest = forms.ChoiceField(choices=Difficulty.choices, initial=Difficulty.EASY)
    hardest = forms.ChoiceField(choices=Difficulty.choices, initial=Difficulty.EXPERT)


class DealForm(PastedOrUploadedForm):
    max_bytes = MAX_FILE_BYTES
    field_order = ["ruleset", "text", "file", "number"]

    ruleset = RulesetField()
    number = forms.IntegerField(
        label="Or give a deck number",
        min_value=1,
        max_value=LAST_NUMBER,
        required=False,
        help_text=f"{decks.NUMBERS_ARE_PUBLIC} Rulesets with secret cards refuse them.",
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["text"].label, self.fields["file"].label = "Paste the cards", "Or upload a file"
        self.fields["text"].help_text = (
            "52 cards in dealing order, such as AS 10D 7♣. A layout in columns may be written "
            "one column a line, after any Talon: and Foundations: lines. JSON works too."
        )

    def given_deck(self) -> decks.GivenDeck:
        ruleset, number = self.cleaned_data["ruleset"], self.cleaned_data["number"]
        match self.contents():
            case [content] if not number:
                return decks.deck_from_cards(ruleset, content)
            case [] if number:
                return decks.deck_from_number(ruleset, number)
        raise RulesError("Give the deck in exactly one way: as cards, as a file or by number.")


class VerdictForm(Form):
    deals = IdsField(coerce=int, error_messages={"required": "Tick at least one deal."})
    verdict = forms.ChoiceField(choices=[(name, name) for name in VERDICTS])


class DayForm(Form):
    day = DayField()


class PickForm(Form):
    deal = forms.IntegerField()


class TitleForm(Form):
    title = forms.CharField(max_length=decks.MAX_TITLE_LENGTH, required=False)


class RulesetsForm(Form):
    running = forms.MultipleChoiceField(
        label="Rulesets that get a deal every day",
        choices=ruleset_choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    order = forms.MultipleChoiceField(choices=ruleset_choices, required=False)

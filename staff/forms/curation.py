from typing import Any

from django import forms
from django.utils.text import format_lazy

from cardrules.errors import RulesError
from cardrules.files.tokens import MAX_FILE_BYTES
from cardrules.numbered import LAST_NUMBER
from cardrules.registry import RULESETS
from common.db.fields import ruleset_choices
from common.language import translate_lazy as _
from games.models import Difficulty
from staff.curation import decks
from staff.curation.pool import VERDICTS
from staff.curation.search import HIGHEST_PAR, MOST_WANTED
from staff.forms.base import DayField, Form, IdsField, PastedOrUploadedForm, RulesetField


class SearchForm(Form):
    ruleset = RulesetField()
    wanted = forms.IntegerField(label=_("How many"), min_value=1, max_value=MOST_WANTED, initial=7)
    lowest_par = forms.IntegerField(
        label=_("Lowest par"), min_value=0, max_value=HIGHEST_PAR, required=False
    )
    highest_par = forms.IntegerField(
        label=_("Highest par"), min_value=0, max_value=HIGHEST_PAR, required=False
    )
    easiest = forms.ChoiceField(
        label=_("Easiest"), choices=Difficulty.choices, initial=Difficulty.EASY
    )
    hardest = forms.ChoiceField(
        label=_("Hardest"), choices=Difficulty.choices, initial=Difficulty.EXPERT
    )


class DealForm(PastedOrUploadedForm):
    max_bytes = MAX_FILE_BYTES
    field_order = ["ruleset", "text", "file", "number"]

    ruleset = RulesetField()
    number = forms.IntegerField(
        label=_("Or give a deck number"),
        min_value=1,
        max_value=LAST_NUMBER,
        required=False,
        help_text=format_lazy(
            "{} {}",
            decks.NUMBERS_ARE_PUBLIC,
            _("Rulesets with secret cards refuse them."),
        ),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["file"].label = _("Or upload a file")
        self.fields["text"].label = _("Paste the cards")
        self.fields["text"].help_text = _(
            "52 cards in dealing order, such as AS 10D 7♣. A layout in columns may be written one "
            "column a line, after any Talon: and Foundations: lines. JSON works too."
        )

    def given_deck(self) -> decks.GivenDeck:
        ruleset, number = self.cleaned_data["ruleset"], self.cleaned_data["number"]
        match self.contents():
            case [content] if not number:
                return decks.deck_from_cards(ruleset, content)
            case [] if number:
                return decks.deck_from_number(ruleset, number)
        raise RulesError(_("Give the deck in exactly one way: as cards, as a file or by number."))


class VerdictForm(Form):
    deals = IdsField(coerce=int, error_messages={"required": _("Tick at least one deal.")})
    verdict = forms.ChoiceField(choices=[(name, name) for name in VERDICTS])


class DayForm(Form):
    day = DayField(label=_("Day"))


class PickForm(Form):
    deal = forms.IntegerField()


class TitleForm(Form):
    title = forms.CharField(label=_("Title"), max_length=decks.MAX_TITLE_LENGTH, required=False)


class RulesetsForm(Form):
    running = forms.TypedMultipleChoiceField(
        choices=ruleset_choices, coerce=RULESETS.get, required=False
    )
    order = forms.MultipleChoiceField(choices=ruleset_choices, required=False)

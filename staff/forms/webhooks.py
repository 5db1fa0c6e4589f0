from django import forms

from league.models import FeedType
from league.webhooks.models import Format, validate_address
from staff.forms.base import Form

TYPES = {
    FeedType.RESULT_RANKED.value: "A result is ranked",
    FeedType.RESULT_WITHDRAWN.value: "A result is withdrawn",
    FeedType.DAY_CLOSED.value: "A day closes",
    FeedType.TEAMS_SCORED.value: "The teams have their points for a day",
    FeedType.EVENT_OPENED.value: "A public event opens",
    FeedType.EVENT_ENDED.value: "A public event ends",
    FeedType.CUP_STARTED.value: "A cup of the league is drawn",
    FeedType.CUP_ENDED.value: "A cup of the league is won",
    FeedType.MATCH_DECIDED.value: "A match is decided",
    FeedType.DIVISION_ENDED.value: "A division's week ends",
}


class WebhookForm(Form):
    address = forms.CharField(
        max_length=1000,
        validators=[validate_address],
        widget=forms.URLInput({"autocomplete": "off", "spellcheck": "false"}),
        help_text="For a chat, the address of its incoming webhook.",
    )
    format = forms.ChoiceField(choices=Format.choices)
    is_on = forms.BooleanField(
        label="On", required=False, help_text="What happens while it is off is never sent."
    )
    names_members = forms.BooleanField(
        label="Name players, even while the league is for members only",
        required=False,
        help_text="Whoever reads the chat or site then sees their names and results.",
    )
    types = forms.MultipleChoiceField(
        label="Send when",
        choices=list(TYPES.items()),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one."},
    )


class ChangeWebhookForm(WebhookForm):
    renew_secret = forms.BooleanField(
        label="Make a new signing secret", required=False, help_text="The old one stops at once."
    )

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.models import FeedType
from league.webhooks.models import Format, validate_address
from staff.forms.base import Form

TYPES = {
    FeedType.DAY_CLOSED.value: _("A day closes: its winners, and a link to play"),
    FeedType.DAY_OPENED.value: _("A day opens"),
    FeedType.RESULT_RANKED.value: _("A result is ranked"),
    FeedType.RESULT_WITHDRAWN.value: _("A result is withdrawn"),
    FeedType.TEAMS_SCORED.value: _("The teams have their points for a day"),
    FeedType.EVENT_OPENED.value: _("A public event opens"),
    FeedType.EVENT_ENDED.value: _("A public event ends"),
    FeedType.CUP_STARTED.value: _("A cup of the league is drawn"),
    FeedType.CUP_ENDED.value: _("A cup of the league is won"),
    FeedType.MATCH_DECIDED.value: _("A match is decided"),
    FeedType.DIVISION_ENDED.value: _("A division's week ends"),
}
TELEGRAM_API = "https://api.telegram.org"
_AS_TYPED = {"autocomplete": "off", "spellcheck": "false"}


class WebhookForm(Form):
    address = forms.CharField(
        label=_("Address"),
        max_length=1000,
        validators=[validate_address],
        widget=forms.URLInput(_AS_TYPED),
        help_text=_("For a chat, the address of its incoming webhook."),
    )
    format = forms.ChoiceField(
        label=_("Format"), choices=[each for each in Format.choices if each[0] != Format.TELEGRAM]
    )
    is_on = forms.BooleanField(
        label=_("On"), required=False, help_text=_("What happens while it is off is never sent.")
    )
    names_members = forms.BooleanField(
        label=_("Name players, even while the league is for members only"),
        required=False,
        help_text=_("Whoever reads the chat or site then sees their names and results."),
    )
    types = forms.MultipleChoiceField(
        label=_("Send when"),
        choices=list(TYPES.items()),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one.")},
    )


class ChangeWebhookForm(WebhookForm):
    renew_secret = forms.BooleanField(
        label=_("Make a new signing secret"),
        required=False,
        help_text=_("The old one stops at once."),
    )


class TelegramForm(WebhookForm):
    field_order = ["bot_token", "chat", "is_on", "names_members", "types"]

    bot_token = forms.RegexField(
        r"^[0-9]+:[A-Za-z0-9_-]{20,}\Z",
        label=_("The bot's token"),
        max_length=200,
        strip=True,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("Telegram's @BotFather makes a bot and gives this. It is never shown again."),
        error_messages={"invalid": _("Paste the whole token: digits, a colon, and then letters.")},
    )
    chat = forms.RegexField(
        r"^(-?[0-9]{1,20}|@[A-Za-z0-9_]{4,32})(/[0-9]{1,9})?\Z",
        label=_("Chat"),
        strip=True,
        widget=forms.TextInput(_AS_TYPED),
        help_text=_(
            "Add the bot to the group or channel first. Then give its @name, or its id. "
            "For a topic, add a slash and its number."
        ),
        error_messages={"invalid": _("Give a name such as @club, or an id such as -1001234567.")},
    )
    address = forms.CharField(
        label=_("Bot API server"),
        max_length=1000,
        validators=[validate_address],
        widget=forms.URLInput(_AS_TYPED),
        help_text=_("Change this only if you run your own."),
    )
    format = None  # type: ignore[assignment]  # which is how a form drops a field


class ChangeTelegramForm(TelegramForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        token = self.fields["bot_token"]
        token.required, token.help_text = False, _("Leave it empty to keep the present one.")

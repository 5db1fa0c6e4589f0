from django import forms

from common.language import translate_lazy as _
from staff.forms.base import Form, TextField
from staff.models import MAX_REASON_LENGTH


class ReasonForm(Form):
    reason = TextField(
        label=_("Reason"),
        rows=3,
        max_length=MAX_REASON_LENGTH,
        help_text=_("It goes in the log with your name. Players do not see it."),
    )


class RenameForm(ReasonForm):
    field_order = ["name"]

    name = forms.CharField(label=_("New name"))


class EndMembershipForm(ReasonForm):
    replace_invitation = forms.BooleanField(
        label=_("Replace the invitation"),
        required=False,
        initial=True,
        help_text=_("Or they could join again under another name. The other members stay."),
    )


class LookUpForm(Form):
    q = forms.CharField(max_length=100, required=False)

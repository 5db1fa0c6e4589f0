from typing import Any

from django import forms
from unfold.forms import AuthenticationForm

from common.language import translate_lazy as _
from common.problems import TooFast
from common.throttling import client_address
from players.registration import counting_password_try
from staff.forms.base import Form, NewPasswordField


class SignInForm(AuthenticationForm):  # type: ignore[misc]  # the theme has no types
    """It shares its counters with the API's sign-in, so neither gives extra guesses."""

    retry_after: int | None = None

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["username"].label = _("Name")

    def get_invalid_login_error(self) -> forms.ValidationError:
        text = self.error_messages["invalid_login"]
        return forms.ValidationError(text, "invalid_login", {"username": _("Name").lower()})

    def clean(self) -> Any:
        if self.errors:  # no password gets checked, so this must not count as the right one
            return self.cleaned_data
        try:
            with counting_password_try(self.cleaned_data["username"], client_address(self.request)):
                return super().clean()
        except TooFast as problem:
            self.retry_after = problem.extra["retry_after"]
            raise forms.ValidationError(problem.detail) from None


_ROLES = {"curator": _("Curator"), "moderator": _("Moderator")}


class DropRoleForm(Form):
    name = forms.CharField(max_length=100)
    drop = forms.ChoiceField(choices=_ROLES)


class RolesForm(Form):
    name = forms.CharField(label=_("Account name"), max_length=100)
    roles = forms.MultipleChoiceField(
        label=_("Roles"),
        choices=_ROLES,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("They keep any role that they have already."),
        error_messages={"required": _("Tick at least one role.")},
    )
    password = NewPasswordField(
        label=_("Password, for a new account"),
        required=False,
        help_text=_("Leave it empty if they already play under this name."),
    )


class RecoveryForm(Form):
    code = forms.CharField(
        label=_("Recovery code"),
        max_length=256,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
        help_text=_("Or a reset link from an administrator."),
    )
    password = NewPasswordField(label=_("New password"), max_length=256)

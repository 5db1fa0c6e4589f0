from django import forms

from staff.forms.base import Form


class RecoveryForm(Form):
    code = forms.CharField(
        label="Recovery code",
        max_length=256,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
        help_text="Or a reset link from an administrator.",
    )
    password = forms.CharField(
        label="New password",
        max_length=256,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

from typing import Any

from django import forms
from django.core.validators import URLValidator, validate_domain_name
from django.utils.translation import gettext_lazy as _

from staff.forms.base import Form, LabelField


class AddressField(forms.CharField):
    widget = forms.URLInput
    default_validators = [URLValidator(["https", "http"])]


class HostSiteForm(Form):
    sign_in_url = AddressField(
        label=_("Your site's page that sends people here"),
        max_length=500,
        required=False,
        help_text=_("The league's sign-in button leads to it."),
    )


class ProviderForm(Form):
    name = LabelField(
        40, label=_("Its name"), help_text=_("The button will say “Sign in with” and this name.")
    )
    issuer = AddressField(
        label=_("Issuer"),
        max_length=200,
        help_text=_(
            "Such as https://accounts.google.com. Accounts belong to their issuer: under another "
            "one, everybody is a new player."
        ),
    )
    client_id = forms.CharField(label=_("Client ID"), max_length=255)
    client_secret = forms.CharField(
        label=_("Client secret"),
        max_length=1000,
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("It is never shown again. Left empty, the saved one stays."),
    )
    domain = forms.CharField(
        label=_("Only this domain"),
        max_length=253,
        required=False,
        help_text=_("Such as school.example. The provider must have verified their email."),
    )
    group = forms.CharField(
        label=_("Only this group"),
        max_length=255,
        required=False,
        help_text=_(
            "As the “groups” claim spells it. With neither a domain nor a group, anyone who has "
            "an account at the provider can join, with no invitation."
        ),
    )

    def clean_issuer(self) -> Any:
        issuer = self.cleaned_data["issuer"]
        if set(issuer) & set("?#@"):
            raise forms.ValidationError(_("An issuer has no ?, # or @ in it."))
        return issuer.removesuffix("/.well-known/openid-configuration")

    def clean_domain(self) -> Any:
        if domain := self.cleaned_data["domain"].removeprefix("@").lower():
            validate_domain_name(domain)
        return domain

"""Accounts elsewhere: the host site's, and an OpenID provider's."""

from django.conf import settings
from django.forms import model_to_dict
from django.http import HttpResponse
from django.utils.translation import gettext as _

from common.urls import public_url
from league.models import Provider
from players.openid import REDIRECT_PATH
from staff.forms.sign_in import HostSiteForm, ProviderForm
from staff.organising.choices import save_choices, stored_league
from staff.organising.sign_in import remove_provider, save_provider
from staff.views.base import StaffRequest, done, render
from staff.views.forms import form_for, refusals_on, require_as_shown


def sign_in(request: StaffRequest) -> HttpResponse:
    league = stored_league()
    provider = league.provider
    state = (league.sign_in_url, provider and provider.pk)
    site_form = form_for(
        request, HostSiteForm, state, "sign_in_url", sign_in_url=league.sign_in_url
    )
    stored = model_to_dict(provider, exclude=["client_secret"]) if provider else {}
    form = form_for(request, ProviderForm, state, "issuer", **stored)
    if "remove" in request.POST:
        require_as_shown(request, state)
        remove_provider(request.user)
        return done(request, _("The provider is removed. Its players stay."), "sign_in")
    if site_form.is_valid():
        save_choices(request.user, **site_form.cleaned_data)
        return done(request, _("Your site's page is saved."), "sign_in")
    if form.is_valid():
        with refusals_on(form):
            save_provider(provider, Provider(**form.cleaned_data), request.user)
            return done(request, _("The provider answers, and is saved."), "sign_in")
    return render(
        request,
        "sign_in",
        _("Other accounts"),
        site_form=site_form,
        form=form,
        state=state,
        has_provider=bool(provider),
        has_host_secret=bool(settings.HOST_SECRET),
        redirect_uri=public_url(REDIRECT_PATH, request),
    )

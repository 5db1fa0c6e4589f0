"""The league's own pages: its identity and its seasons."""

from django.db import transaction
from django.http import HttpResponse

from common.language import translate as _
from leaderboards.models import Season
from staff.forms.league import LeagueForm, SeasonForm
from staff.organising.choices import save_choices, save_logo, stored_league
from staff.organising.seasons import choices_of, remove_season, save_season
from staff.views.base import StaffRequest, done, found, listing, render
from staff.views.forms import form_for, refusals_on, require_as_shown

_IDENTITY = ("name", "accent", "welcome", "contact", "language", "time_zone", "has_divisions")


def identity(request: StaffRequest) -> HttpResponse:
    stored = stored_league()
    choices = {name: getattr(stored, name) for name in _IDENTITY}
    state = (choices, stored.logo_digest)
    form = form_for(request, LeagueForm, state, **choices)
    if not stored.logo_digest:
        del form.fields["remove_logo"]
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            given = dict(form.cleaned_data)
            logo, remove_logo = given.pop("logo"), given.pop("remove_logo", False)
            if logo or remove_logo:
                save_logo(logo, request.user)
            save_choices(request.user, **given)
            return done(request, _("The league is saved."), "identity")
    return render(request, "form_page", _("League"), form=form, state=state, button=_("Save"))


def seasons(request: StaffRequest) -> HttpResponse:
    form = form_for(request, SeasonForm)
    if form.is_valid():
        with refusals_on(form):
            save_season(None, request.user, **form.cleaned_data)
            return done(request, _("The season is made."), "seasons")
    page = listing(request, Season.objects.select_related("backfill").order_by("-first_day", "-id"))
    is_counting = any(hasattr(season, "backfill") for season in page.rows)
    rows = [(season, choices_of(season)) for season in page.rows]
    context = {"form": form, "seasons": page, "rows": rows, "is_counting": is_counting}
    return render(request, "seasons", _("Seasons"), **context)


def season(request: StaffRequest, season_id: int) -> HttpResponse:
    season = found(Season.objects.all(), "season", pk=season_id)
    state = {name: getattr(season, name) for name in SeasonForm.base_fields}
    if "delete" in request.POST:
        require_as_shown(request, state)
        remove_season(season, request.user)
        return done(request, _("The season is deleted. Its results stay."), "seasons")
    title = _("Season {season}", season=season)
    form = form_for(request, SeasonForm, state, **state)
    if form.is_valid():
        with refusals_on(form):
            save_season(season, request.user, **form.cleaned_data)
            return done(request, _("The season is saved."), "seasons")
    return render(request, "season", title, form=form, state=state)

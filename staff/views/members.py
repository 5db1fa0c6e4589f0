"""Letting people in: by invitation, from a roster, or by a reset link."""

from django.db import transaction
from django.http import HttpResponse
from django.urls import reverse

from common.codes import in_fours
from common.language import translate as _
from common.problems import Conflict, Forbidden
from league.models import Joining, League, Reading
from league.webhooks.models import Webhook
from staff.forms.league import AccessForm
from staff.forms.moderation import ReasonForm
from staff.forms.rosters import RosterForm
from staff.moderation.lookup import accounts
from staff.organising import rosters
from staff.organising.choices import replace_invitation, save_choices, stored_league
from staff.organising.resets import issue_reset_link, why_no_reset
from staff.views.base import StaffRequest, done, found, render
from staff.views.cards import card_sheet
from staff.views.forms import ShownOnce, form_for, refusals_on, require_as_shown
from staff.views.teams import moved_message


def members(request: StaffRequest) -> HttpResponse:
    stored = stored_league()
    state, invitation = {"joining": stored.joining, "reading": stored.reading}, _invitation(stored)
    if "replace" in request.POST:
        require_as_shown(request, invitation)
        replace_invitation(request.user)
        return done(request, _("The old invitation no longer works. Members stay."), "members")
    form = form_for(request, AccessForm, state, **state)
    if form.is_valid():
        with refusals_on(form):
            save_choices(request.user, **form.cleaned_data)
            return done(request, _("Your choices are saved."), "members")
    return render(request, "members", _("Members"), form=form, state=state, invitation=invitation)


def invitation_sheet(request: StaffRequest) -> HttpResponse:
    if not (invitation := _invitation(stored_league())):
        raise Conflict("open_league", _("Joining is not by invitation, so the league has none."))
    return render(request, "invitation_sheet", _("Invitation"), invitation=invitation)


def _invitation(league: League) -> dict[str, str] | None:
    if league.joining != Joining.INVITATION:
        return None
    return {"code": in_fours(league.invitation), "path": f"/welcome#{league.invitation}"}


def import_roster(request: StaffRequest) -> HttpResponse:
    form = form_for(request, RosterForm)
    if form.is_valid():
        with refusals_on(form):
            form.read()
            if "confirm" in request.POST:
                picks = form.confirmed()
                with transaction.atomic():
                    if picks and form.keeps_names_private:
                        if stored_league().joining == Joining.OPEN:
                            save_choices(request.user, joining=Joining.INVITATION)
                        save_choices(request.user, reading=Reading.MEMBERS)
                    cards = rosters.import_roster(picks, request.user, form.left_out)
                    rosters.place_in_teams(
                        {each.member: each.to for each in form.moves}, request.user
                    )
                if not cards:
                    return done(request, moved_message(len(form.moves)), "teams")
                return card_sheet(request, cards)
    if form.picks:
        readers = {"stored": stored_league(), "webhooks": Webhook.objects.filter(is_on=True)}
        return render(request, "roster_preview", _("Check the roster"), form=form, **readers)
    return render(request, "import_roster", _("Import a roster"), form=form)


def reset_link(request: StaffRequest, player_id: int) -> HttpResponse:
    player = found(accounts(), "player", pk=player_id)
    if refusal := why_no_reset(player, request.user):
        raise Forbidden("no_reset", refusal)
    form, back = form_for(request, ReasonForm), reverse("admin:player", args=[player.pk])
    title, context = _("Reset link for {name}", name=player.name), {"player": player, "back": back}
    if form.is_valid():
        issued = issue_reset_link(player, request.user, form.cleaned_data["reason"])
        return ShownOnce(
            request,
            render(request, "reset_link", title, issued=issued, **context),
            url=back,
            message=_("That link was made, and is shown only once. If it is lost, make another."),
        )
    context |= {"form": form, "button": _("Make the link"), "is_shown_once": True}
    return render(request, "ask_reset_link", title, **context)

"""Letting people in: by invitation, from a roster, or by a reset link."""

from django.http import HttpResponse
from django.urls import reverse

from common.codes import in_fours
from common.problems import Conflict, Forbidden
from league.models import Joining, League
from staff.forms.league import AccessForm
from staff.forms.moderation import ReasonForm
from staff.forms.rosters import PreviewedRosterForm, RosterForm
from staff.moderation.lookup import accounts
from staff.organising import rosters
from staff.organising.choices import replace_invitation, save_choices, stored_league
from staff.organising.resets import issue_reset_link, why_no_reset
from staff.organising.roster_files import MAX_MEMBERS, MAX_ROSTER_BYTES
from staff.spreadsheets import name_of_encoding
from staff.views.base import StaffRequest, done, form_for, found, refusals_on, render
from staff.views.cards import card_sheet
from staff.views.forms import ShownOnce, require_as_shown


def members(request: StaffRequest) -> HttpResponse:
    stored = stored_league()
    state, invitation = {"joining": stored.joining, "reading": stored.reading}, _invitation(stored)
    if "replace" in request.POST:
        require_as_shown(request, invitation)
        replace_invitation(request.user)
        return done(request, "The old invitation no longer works. Members stay.", "members")
    form = form_for(request, AccessForm, **state)
    if form.is_valid():
        with refusals_on(form):
            require_as_shown(request, state)
            save_choices(request.user, **form.cleaned_data)
            return done(request, "Your choices are saved.", "members")
    return render(request, "members", "Members", form=form, state=state, invitation=invitation)


def invitation_sheet(request: StaffRequest) -> HttpResponse:
    if not (invitation := _invitation(stored_league())):
        raise Conflict("open_league", "Anyone may join, so the league has no invitation.")
    return render(request, "invitation_sheet", "Invitation", invitation=invitation)


def _invitation(league: League) -> dict[str, str] | None:
    if league.joining == Joining.OPEN:
        return None
    return {"code": in_fours(league.invitation), "path": f"/welcome#{league.invitation}"}


def import_roster(request: StaffRequest) -> HttpResponse:
    form = form_for(request, RosterForm)
    if form.is_valid():
        with refusals_on(form):
            if "names" in request.POST:
                return _confirm_roster(request)
            roster = form.roster()
            names = rosters.checked_names(roster)
            return render(
                request,
                "roster_preview",
                "Check the roster",
                names=names,
                form=PreviewedRosterForm(initial={"names": "\n".join(names)}),
                left_out=roster.left_out,
                encoding=name_of_encoding(roster.encoding),
            )
    limits = {"most_members": MAX_MEMBERS, "most_kilobytes": MAX_ROSTER_BYTES // 1024}
    return render(request, "import_roster", "Import a roster", form=form, **limits)


def _confirm_roster(request: StaffRequest) -> HttpResponse:
    if not (form := PreviewedRosterForm(request.POST)).is_valid():
        raise Conflict("bad_roster", "That is not the roster of a preview. Import it again.")
    return card_sheet(request, rosters.import_roster(form.cleaned_data["names"], request.user))


def reset_link(request: StaffRequest, player_id: int) -> HttpResponse:
    player = found(accounts(), "player", pk=player_id)
    if refusal := why_no_reset(player, request.user):
        raise Forbidden("no_reset", refusal)
    form, back = form_for(request, ReasonForm), reverse("admin:player", args=[player.pk])
    title, context = f"Reset link for {player.name}", {"player": player, "back": back}
    if form.is_valid():
        issued = issue_reset_link(player, request.user, form.cleaned_data["reason"])
        return ShownOnce(
            request,
            render(request, "reset_link", title, issued=issued, **context),
            url=back,
            message="That link was made, and is shown only once. If it is lost, make another.",
        )
    return render(request, "ask_reset_link", title, form=form, button="Make the link", **context)

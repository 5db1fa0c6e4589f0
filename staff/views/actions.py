"""The pages that ask for a reason."""

from datetime import date

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from common.language import translate as _
from common.problems import NotFound
from events.models import Event
from games.challenges import challenges_on
from games.models import Challenge
from leaderboards.models import Submission
from league.models import Joining
from league.settings import current
from players.models import Player
from staff import log
from staff.forms.moderation import EndMembershipForm, ReasonForm, RenameForm
from staff.models import Category
from staff.moderation.action_types import ActionType
from staff.moderation.actions import perform_action, perform_day_action, reached_by, undo
from staff.moderation.history import rewritten_without
from staff.moderation.targets import Target, describe_target, find_target, moderated_state, owner_of
from staff.organising.choices import replace_invitation
from staff.views.base import StaffRequest, board_url, done, found, render
from staff.views.forms import form_for, refusals_on


def moderate(request: StaffRequest, action_type: ActionType, target_id: int) -> HttpResponse:
    target = find_target(action_type.category, target_id)
    state, back = moderated_state(action_type.category, target), _page_of(target)
    form = form_for(request, _form_of(action_type, request.user), state)
    if form.is_valid():
        with refusals_on(form):
            details = dict(form.cleaned_data)
            replaces_invitation = details.pop("replace_invitation", False)
            action = perform_action(action_type, target_id, request.user, **details)
            messages.success(request, f"{action}.")
            if replaces_invitation:
                replace_invitation(request.user)
                messages.success(request, _("The new invitation is under Members."))
            return redirect(back)
    title = f"{action_type.label}: {describe_target(target)}"
    player = owner_of(target)
    context = {"action_type": action_type, "player": player, "back": back}
    rewritten = rewritten_without(player) if player and action_type.rewrites_history else []
    return render(
        request, "confirm_action", title, form=form, state=state, rewritten=rewritten, **context
    )


def _form_of(action_type: ActionType, by: Player) -> type[ReasonForm]:
    may_replace_invitation = by.is_superuser and current().joining == Joining.INVITATION
    if action_type.name == "end-membership" and may_replace_invitation:
        return EndMembershipForm
    return RenameForm if action_type.takes_name else ReasonForm


def moderate_day(request: StaffRequest, action_type: ActionType, day: date) -> HttpResponse:
    if action_type.category != Category.CHALLENGE:
        raise NotFound("page")
    challenges = challenges_on(day)
    state = [(challenge.pk, challenge.is_void) for challenge in challenges]
    form = form_for(request, ReasonForm, state)
    reached, what = reached_by(action_type, challenges), _("every challenge of {day}", day=day)
    if reached and (spared := [each.rules for each in challenges if each not in reached]):
        what = _("every challenge of {day} but {games}", day=day, games=spared)
    if form.is_valid():
        with refusals_on(form):
            perform_day_action(action_type, day, request.user, form.cleaned_data["reason"])
            return done(request, f"{action_type.done}: {what}.", "action_log")
    context = {"action_type": action_type, "back": reverse("admin:calendar"), "form": form}
    return render(request, "confirm_action", f"{action_type.label}: {what}", state=state, **context)


def undo_action(request: StaffRequest, action_id: int) -> HttpResponse:
    action = found(log.actions_for(request.user), "entry in the log", pk=action_id)
    form = form_for(request, ReasonForm)
    if form.is_valid():
        with refusals_on(form):
            undoing = undo(action.pk, request.user, form.cleaned_data["reason"])
            return done(request, f"{undoing}.", "action_log")
    context = {"form": form, "button": _("Undo"), "back": reverse("admin:action_log")}
    return render(
        request, "undo", _("Undo entry {number}", number=action.pk), action=action, **context
    )


def _page_of(target: Target) -> str:
    match target:
        case Submission():
            return reverse("admin:result", args=[target.pk])
        case Player():
            return reverse("admin:player", args=[target.pk])
        case Challenge():
            return board_url(target)
        case Event():
            return reverse("admin:event", args=[target.tally.pk])
    return reverse("admin:queue")

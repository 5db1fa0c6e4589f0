"""The pages that ask for a reason."""

from datetime import date

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from common.problems import NotFound
from games.models import Challenge
from leaderboards.models import Submission
from players.models import Player
from staff import log
from staff.curation.dates import spell
from staff.forms.moderation import ReasonForm, RenameForm
from staff.models import Topic
from staff.moderation import actions
from staff.moderation.deeds import Deed
from staff.moderation.subjects import Subject, describe, find_subject, player_behind
from staff.views.base import StaffRequest, done, form_for, found, refusals_on, render


def do_deed(request: StaffRequest, deed: Deed, subject_id: int) -> HttpResponse:
    subject = find_subject(deed.topic, subject_id)
    form = form_for(request, RenameForm if deed.takes_name else ReasonForm)
    if form.is_valid():
        with refusals_on(form):
            action = actions.perform(deed, subject.pk, request.user, **form.cleaned_data)
            messages.success(request, f"{action.summary}.")
            return redirect(_page_of(subject))
    context = {"deed": deed, "player": player_behind(subject), "back": _page_of(subject)}
    return render(request, "deed", f"{deed.label}: {describe(subject)}", form=form, **context)


def do_deed_on_day(request: StaffRequest, deed: Deed, day: date) -> HttpResponse:
    if deed.topic != Topic.CHALLENGE:
        raise NotFound("page")
    form = form_for(request, ReasonForm)
    if form.is_valid():
        with refusals_on(form):
            actions.perform_on_day(deed, day, request.user, form.cleaned_data["reason"])
            return done(request, f"{deed.done}: every challenge of {spell(day)}.", "action_log")
    title = f"{deed.label}: every challenge of {spell(day)}"
    return render(request, "deed", title, form=form, deed=deed, back=reverse("admin:calendar"))


def undo_action(request: StaffRequest, action_id: int) -> HttpResponse:
    action = found(log.entries_for(request.user), "entry in the log", pk=action_id)
    form = form_for(request, ReasonForm)
    if form.is_valid():
        with refusals_on(form):
            undoing = actions.undo(action.pk, request.user, form.cleaned_data["reason"])
            return done(request, f"{undoing.summary}.", "action_log")
    return render(request, "undo", f"Undo entry {action.pk}", form=form, action=action)


def _page_of(subject: Subject) -> str:
    match subject:
        case Submission():
            return reverse("admin:result", args=[subject.pk])
        case Player():
            return reverse("admin:player", args=[subject.pk])
        case Challenge():
            return reverse("admin:board", args=[subject.date, subject.ruleset])
    return reverse("admin:queue")

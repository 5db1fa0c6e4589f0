from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from common.language import translate as _
from games.models import Challenge, Deal
from leaderboards.models import Division
from staff.curation import days, pool
from staff.curation.decks import warnings_about
from staff.forms.curation import DayForm, DealForm
from staff.secrecy import (
    Visibility,
    challenge_of,
    deal_for,
    deal_visibility,
    deals_for_days,
    reveal_deal,
)
from staff.views.base import StaffRequest, done, found, render
from staff.views.drawing import Chart, charts_of, replay_frames
from staff.views.forms import form_for, refusals_on


def deal(request: StaffRequest, deal_id: int) -> HttpResponse:
    """A POST asks to be shown the cards."""
    deal = deal_for(request.user, deal_id)
    challenge, visibility = challenge_of(deal), deal_visibility(request.user, deal)
    if request.method == "POST":
        reveal_deal(request.user, deal, visibility)
        return redirect("admin:deal", deal.pk)
    return render(
        request,
        "deal",
        _("Deal {number}, {game}", number=deal.pk, game=deal.rules),
        deal=deal,
        challenge=challenge,
        visibility=visibility,
        replay=visibility == Visibility.SHOWN and replay_frames(deal.rules, deal.deck, deal.line),
        charts=_charts(deal, challenge),
        day_form=DayForm(),
    )


def _charts(deal: Deal, challenge: Challenge | None) -> list[Chart]:
    if deal.par is None:
        return []
    histograms = {_("Simulated players"): deal.simulated_scores}
    if challenge and challenge.has_opened:
        board = challenge.boards.filter(division=Division.PEOPLE).first()
        title = _("Real players") if challenge.has_closed else _("Real players so far")
        histograms[title] = board.histogram if board else {}
    return charts_of(histograms, deal.par)


def schedule_deal(request: StaffRequest, deal_id: int) -> HttpResponse:
    deal, form = found(deals_for_days(), "deal", pk=deal_id), form_for(request, DayForm)
    if form.is_valid():
        with refusals_on(form):
            day = days.schedule_deal(deal.pk, form.cleaned_data["day"], request.user).date
            message = _("Deal {number} is on the schedule for {day}.", number=deal.pk, day=day)
            return done(request, message, "coming_day", day, deal.ruleset)
    context = {"form": form, "button": _("Schedule"), "back": reverse("admin:deal", args=[deal.pk])}
    return render(
        request, "schedule_deal", _("Schedule deal {number}", number=deal.pk), deal=deal, **context
    )


def enter_deal(request: StaffRequest) -> HttpResponse:
    """It is previewed first, since a misread deck would be another deal."""
    form = form_for(request, DealForm)
    if form.is_valid():
        with refusals_on(form):
            given = form.given_deck()
            if "confirmed" in request.POST:
                deal = pool.enter_deal(given, request.user)
                return done(request, _("The deal is in the pool."), "deal", deal.pk)
            pool.require_unused(given, request.user)
            return render(
                request,
                "deal_preview",
                _("Check this {game} deal", game=given.ruleset),
                given=given,
                replay=replay_frames(given.ruleset, given.deck),
                warnings=warnings_about([given]),
            )
    return render(request, "form_page", _("Enter a deal"), form=form, button=_("Preview"))

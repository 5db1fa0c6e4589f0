"""Printing roster members' cards."""

from django.http import HttpResponse
from django.urls import reverse

from common.language import translate as _
from staff.forms.rosters import NewCardsForm
from staff.organising.cards import Card, card_holders, replace_cards
from staff.views.base import Listing, StaffRequest, listing, render
from staff.views.forms import ShownOnce, form_for, report_errors

MEMBERS_A_PAGE = 500


def cards(request: StaffRequest) -> HttpResponse:
    form = form_for(request, NewCardsForm)
    if form.is_valid():
        return card_sheet(request, replace_cards(form.cleaned_data["members"], request.user))
    report_errors(request, form)
    chosen = NewCardsForm({"members": request.GET.getlist("member")})  # from a member's own page
    if chosen.is_valid():
        members = Listing(chosen.cleaned_data["members"])
    else:
        members = listing(request, card_holders(), MEMBERS_A_PAGE)
    return render(request, "cards", _("Cards"), members=members, is_ticked=chosen.is_valid())


def card_sheet(request: StaffRequest, issued: list[Card]) -> HttpResponse:
    return ShownOnce(
        request,
        render(request, "card_sheet", _("Sign-in cards"), cards=issued),
        url=reverse("admin:cards"),
        message=_("That sheet was made, and is shown only once. If it is lost, make another here."),
    )

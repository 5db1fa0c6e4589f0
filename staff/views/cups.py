from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import pgettext_lazy

from common.language import translate as _
from common.language import translate_lazy
from games.schedule import day_in_play
from matches.cup_rounds import first_days
from matches.cups import MAX_PLAYERS, MIN_PLAYERS, cancel_cup, start_cup
from matches.days import DAY, next_match_day
from matches.describing import shown_players
from matches.models import Cup
from staff.forms.base import DayField, Form
from staff.views.base import StaffRequest, done, found, listing, render
from staff.views.forms import form_for, refusals_on


class CupForm(Form):
    name = forms.CharField(
        label=pgettext_lazy("of a thing", "Name"), max_length=Cup.MAX_NAME_LENGTH
    )
    first_day = DayField(
        label=translate_lazy("First day"),
        help_text=translate_lazy("One round is played on each match day from then on."),
    )
    size = forms.IntegerField(
        label=translate_lazy("Most players"),
        min_value=MIN_PLAYERS,
        max_value=MAX_PLAYERS,
        help_text=translate_lazy(
            "Every member is drawn, up to this many, by their points in the last four weeks."
        ),
    )


def cups(request: StaffRequest) -> HttpResponse:
    form = form_for(
        request, CupForm, first_day=next_match_day(day_in_play() + DAY), size=MAX_PLAYERS
    )
    if form.is_valid():
        with refusals_on(form):
            cup = start_cup(request.user, **form.cleaned_data)
            return done(
                request, _("The cup is drawn, with {count} players.", count=len(cup.seeds)), "cups"
            )
    page = listing(request, Cup.objects.visible_to(None).order_by("-created_at"))
    winners = shown_players((cup.winner_id for cup in page.rows if cup.winner_id), None)
    begins = first_days(page.rows)
    rows = [(cup, begins[cup.pk], winners.get(cup.winner_id)) for cup in page.rows]
    return render(request, "cups", _("Cups"), form=form, cups=page, rows=rows)


def delete_cup(request: StaffRequest, cup_id: UUID) -> HttpResponse:
    cup, form = found(Cup.objects.visible_to(None), "cup", pk=cup_id), form_for(request, Form)
    if form.is_valid():
        with refusals_on(form):
            cancel_cup(request.user, cup.pk)
            return done(request, _("The cup is cancelled."), "cups")
    context = {"form": form, "button": _("Delete the cup"), "back": reverse("admin:cups")}
    return render(request, "delete_cup", _("Cancel “{cup}”", cup=cup), is_harsh=True, **context)

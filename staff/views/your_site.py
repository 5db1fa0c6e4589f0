from django.db import transaction
from django.http import HttpResponse

from common.language import translate as _
from common.language import translate_lazy
from league.settings import change_league
from staff import log
from staff.forms.your_site import YourSiteForm
from staff.models import Category
from staff.organising.choices import stored_league
from staff.views.base import StaffRequest, done, render
from staff.views.forms import form_for, refusals_on


def your_site(request: StaffRequest) -> HttpResponse:
    league = stored_league()
    state = {
        "sites": "\n".join(league.sites),
        "links": "\n".join(f"{link['label']} {link['url']}" for link in league.links),
        "stylesheet": league.stylesheet,
    }
    form = form_for(request, YourSiteForm, state, **state)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            change_league(**form.cleaned_data)
            for name, value in form.cleaned_data.items():
                if value != getattr(league, name):
                    summary = translate_lazy("Changed “{setting}”", setting=form[name].label)
                    log.record(request.user, Category.LEAGUE, summary)
            return done(request, _("The league is saved."), "your_site")
    return render(request, "your_site", _("Your site"), form=form, state=state, button=_("Save"))

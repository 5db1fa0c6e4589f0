from django.http import HttpResponse
from django.shortcuts import redirect

from cardrules.registry import RULESETS
from common.language import translate as _
from staff.curation.pool import VERDICTS, pool
from staff.curation.search import MOST_WANTED, describe_progress, start_search
from staff.forms.curation import SearchForm, VerdictForm
from staff.models import Search
from staff.views.base import StaffRequest, done, found, listing, render
from staff.views.forms import form_for, refusals_on, report_errors, require_as_shown


def find_deals(request: StaffRequest) -> HttpResponse:
    form = form_for(request, SearchForm, ruleset=request.GET.get("ruleset"))
    if form.is_valid():
        with refusals_on(form):
            search = start_search(by=request.user, **form.cleaned_data)
            return redirect("admin:deal_search", search.pk)
    searches = Search.objects.select_related("by").order_by("-id")[:10]
    context = {"form": form, "searches": searches, "rulesets": RULESETS.values()}
    return render(request, "find_deals", _("Find deals"), **context)


def deal_search(request: StaffRequest, search_id: int) -> HttpResponse:
    search = found(Search.objects.all(), "search", pk=search_id)
    if request.method == "POST":
        search.stop()
        return done(request, _("The search is over. Its finds are kept."), "deal_search", search.pk)
    return render(
        request,
        "deal_search",
        _("Search for {search}", search=search),
        search=search,
        progress=describe_progress(search),
        deals=search.deals.select_related("challenge").order_by("id"),
    )


def deal_pool(request: StaffRequest) -> HttpResponse:
    form = form_for(request, VerdictForm)
    if form.is_valid():
        with refusals_on(form):
            verdict, ticked = form.cleaned_data["verdict"], form.cleaned_data["deals"]
            for deal in pool().filter(pk__in=ticked):
                require_as_shown(request, deal.pk, deal.approved_at)
            message = VERDICTS[verdict](ticked, request.user)
            return done(request, message, "calendar" if verdict == "approve" else "deal_pool")
    report_errors(request, form)
    deals = pool().select_related("challenge").order_by("-id")
    if chosen := RULESETS.get(request.GET.get("ruleset", "")):
        deals = deals.filter(ruleset=chosen.id)
    context = {"deals": listing(request, deals, MOST_WANTED), "rulesets": RULESETS.values()}
    return render(request, "pool", _("Pool"), chosen=chosen, **context)

"""`robots.txt` and the sitemap."""

from datetime import date, timedelta
from itertools import dropwhile

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clients.web.public.reading import ask, or_unavailable, public_league
from common.urls import public_url

MONTHS = 12
EVENTS = 200


@or_unavailable
def robots(request: HttpRequest) -> HttpResponse:
    """A page that must stay out of an index is not listed, or its `noindex` would go unread."""
    is_public = ask(request, "/league")["reading"] == "public"
    # Opening /play/ starts a game. A public league's pages are drawn from its API.
    closed = ["/admin/", "/play/"] if is_public else ["/admin/", "/api/"]
    lines = ["User-agent: *", *(f"Disallow: {settings.BASE_PATH}{path}" for path in closed)]
    if is_public:
        lines.append(f"Sitemap: {public_url('/sitemap.xml', request)}")
    return HttpResponse("".join(f"{line}\n" for line in lines), "text/plain")


@or_unavailable
def sitemap(request: HttpRequest) -> HttpResponse:
    """Older days are reached from these, each by its link to the day before."""
    public_league(request)
    events = ask(request, "/events", limit=EVENTS)["results"]
    paths = [
        *("/", "/rules"),
        *(f"/day/{day}" for day in _closed_days(request)),
        *(f"/events/{each['id']}" for each in events if each["status"] != "cancelled"),
    ]
    return render(request, "web/sitemap.xml", {"paths": paths}, "application/xml")


def _closed_days(request: HttpRequest) -> list[str]:
    """The latest first."""
    calendar = ask(request, "/calendar")
    days, month = list(calendar["days"]), date.fromisoformat(calendar["today"])
    for _ in range(MONTHS):
        month = month.replace(day=1) - timedelta(days=1)
        if calendar["first_day"] and calendar["first_day"] <= month.isoformat():
            days += ask(request, "/calendar", month=f"{month:%Y-%m}")["days"]
    days.sort(reverse=True)

    def is_open(day: str) -> bool:
        return not all(each["closed"] for each in ask(request, "/challenges", date=day)["results"])

    return list(dropwhile(is_open, days))

"""Lets in the requests for the league's own address, and tells the rest which setting to give."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.template.loader import render_to_string
from django.views import csrf

from common.hosts import apparent_url, known_host
from common.http import Handler
from common.problems import NotFound, Problem, problem_response

PROBES = ("/healthz", "/readyz", "/metrics")  # these answer without the league's path too


def require_own_address(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        base, path = settings.BASE_PATH, request.path_info
        try:
            known_host(request)
        except Problem as problem:
            return _refusal(request, problem, apparent_url(request))
        if not base or path in PROBES:
            return get_response(request)
        # Django has put FORCE_SCRIPT_NAME before a path that came with it.
        request.path, request.path_info = path, path.removeprefix(base)
        if path.startswith(f"{base}/"):
            return get_response(request)
        if path == base:
            return HttpResponseRedirect(request.get_full_path(force_append_slash=True))
        # No redirect: behind a proxy that takes the path off, it would never end.
        return _refusal(request, NotFound(f"route. The league is at {settings.PUBLIC_URL}/"))

    return middleware


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Behind a tunnel, the page that sent a form has an origin that the league does not know."""
    origin = request.headers.get("Origin", "")
    own = settings.PUBLIC_ORIGIN or f"{request.scheme}://{request.get_host()}"
    # A form on another site must not get us to advise trusting that site.
    is_our_page = request.headers.get("Sec-Fetch-Site") == "same-origin"
    is_our_page |= origin.partition("://")[2] == request.get_host()
    if is_our_page and origin.startswith("http") and origin != own:
        return _page(403, apparent_url(request, origin))
    return csrf.csrf_failure(request, reason)


def _refusal(request: HttpRequest, problem: Problem, url: str | None = None) -> HttpResponse:
    return problem_response(problem) if "/api/" in request.path else _page(problem.status, url)


def _page(status: int, url: str | None) -> HttpResponse:
    """`url` is the value to advise. There is none where only the league's path is missing."""
    context = {"url": url, "known_url": settings.PUBLIC_URL, "path": settings.BASE_PATH}
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    return HttpResponse(
        render_to_string("ops/unknown_address.html", context),
        status=status,
        headers={"Content-Security-Policy": policy, "Cache-Control": "no-store"},
    )

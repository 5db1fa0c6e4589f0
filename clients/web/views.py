"""The HTML pages. They are the same for everyone; the modules fill them from the public API."""

import json
import re
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt

from clients.web.builds import STATIC, files_root
from clients.web.comments import text_of
from clients.web.public.reading import Unavailable
from clients.web.public.summaries import summary_of
from league.identity import stylesheet_address
from league.settings import current

FIRST_MODULES = ["web/js/main.js", "web/js/pages/today.js"]
STYLES = [
    f"web/css/{name}.css" for name in ("base", "controls", "table", "play", "today", "league")
]
POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "font-src 'self'",  # for the organiser's stylesheet
        "connect-src 'self' {socket}",  # not every Safari takes 'self' to cover a WebSocket
        "manifest-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "require-trusted-types-for 'script'",
    ]
)

_IMPORT = re.compile(r'^import [^;]*?from "(.+?)";', re.MULTILINE)


def shell(request: HttpRequest, route: str, **address: object) -> HttpResponse:
    try:
        summary = summary_of(request, route, address)
    except Unavailable:  # the app still starts, and a crawler comes back later
        return _render_shell(request, status=503)
    return _render_shell(request, status=200, summary=summary)


@xframe_options_exempt
def embedded_board(request: HttpRequest, **_address: object) -> HttpResponse:
    """Any site may frame it, since it has no player and no controls."""
    return _render_page(request, "web/embed.html", POLICY, status=200)


@xframe_options_exempt
def framed_shell(request: HttpRequest) -> HttpResponse:
    """The app for the organiser's own sites to frame. `js/framed/app.js` leaves out the account."""
    ancestors = " ".join(["frame-ancestors 'self'", *current().sites])
    return _render_page(request, "web/framed.html", f"{POLICY}; {ancestors}", status=200)


@cache_control(no_cache=True)
def embedding_script(request: HttpRequest) -> HttpResponse:
    """Its address never changes. The block keeps its names out of the host page's scope."""
    code = text_of(STATIC / "web/js/framed/tag.js")
    script = f'"use strict"; {{ const SITES = {json.dumps(current().sites)};{code}}}'
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


def stylesheet(request: HttpRequest) -> HttpResponse:
    css = current().stylesheet
    is_current = request.get_full_path() == stylesheet_address(css)
    headers = {"Cache-Control": "public, max-age=31536000, immutable" if is_current else "no-cache"}
    return HttpResponse(css, content_type="text/css; charset=utf-8", headers=headers)


@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    """With `start=here`, an installed app starts at the page that it was added from."""
    context = {"starts_here": request.GET.get("start") == "here"}
    return render(request, "web/manifest.json", context, "application/manifest+json")


@csrf_exempt  # or a POST would get 403 in place of 404
def not_found(request: HttpRequest) -> HttpResponse:
    """The client's router shows "Nothing here", with a way back."""
    return _render_shell(request, status=404)


def remove_slash(request: HttpRequest, **_address: object) -> HttpResponse:
    path, mark, query = request.get_full_path().partition("?")
    return HttpResponsePermanentRedirect(path.removesuffix("/") + mark + query)


def _render_shell(request: HttpRequest, status: int, **page: object) -> HttpResponse:
    policy = f"{POLICY}; frame-ancestors 'none'"
    return _render_page(request, "web/shell.html", policy, status, **page)


def _render_page(
    request: HttpRequest, template: str, policy: str, status: int, **page: object
) -> HttpResponse:
    context = {"files": files_root(), "styles": STYLES, "modules": modules_to_preload(), **page}
    response = render(request, template, context, status=status)
    origins = filter(None, [f"{request.scheme}://{request.get_host()}", settings.PUBLIC_ORIGIN])
    socket = " ".join(origin.replace("http", "ws", 1) for origin in origins)
    response["Content-Security-Policy"] = policy.format(socket=socket)
    response["Cache-Control"] = "no-cache"
    return response


@cache
def modules_to_preload() -> list[str]:
    """All that the first page imports, or the browser would find them a round trip at a time."""
    found = [STATIC / name for name in FIRST_MODULES]
    for module in found:
        for name in _IMPORT.findall(module.read_text(encoding="utf-8")):
            if (imported := (module.parent / name).resolve()) not in found:
                found.append(imported)
    return [module.relative_to(STATIC).as_posix() for module in found]

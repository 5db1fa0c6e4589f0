"""The admin site. It registers no model: a stock form would bypass the ledger, and a stock
list's filters would let anyone probe a deck. Each page is a view that states who may open it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple, TypeAlias

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.translation import get_language_from_request
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.i18n import set_language
from django_stubs_ext import StrOrPromise
from unfold.sites import UnfoldAdminSite

from common.db.ids import refuse_large_ids
from common.http import MAX_LOGO_BYTES, admin_body_limit
from common.language import speaking
from common.language import translate as _
from common.problems import Forbidden, NotFound, Problem, TooLarge
from league.settings import time_zone
from staff.branding import branded
from staff.roles import Role, has_role
from staff.views import recovery
from staff.views.base import StaffRequest, render
from staff.views.forms import run_once
from staff.views.setup import restore_upload, setup

View: TypeAlias = Callable[..., HttpResponse]


class MenuItem(NamedTuple):
    section: StrOrPromise
    title: StrOrPromise
    icon: str


@dataclass(frozen=True)
class Page:
    route: str
    view: View
    roles: tuple[Role, ...]  # any one of them will do
    menu: MenuItem | None = None

    @property
    def name(self) -> str:
        return self.view.__name__


class StaffSite(UnfoldAdminSite):  # type: ignore[misc]  # the theme has no types
    def __init__(self, pages: Sequence[Page]) -> None:
        super().__init__()
        self.pages = pages

    def get_urls(self) -> list[URLPattern]:
        patterns: list[URLPattern] = super().get_urls()
        for pattern in patterns:
            pattern.callback = self._framed(pattern.callback)
        return patterns

    def _framed(self, view: View) -> View:
        """In the theme, the league's time zone, and the language of the menu or the browser."""
        protected = csrf_protect(view)

        @csrf_exempt  # the size is checked first, since finding the token reads the whole upload
        @wraps(view)
        def framed(request: HttpRequest, **arguments: Any) -> HttpResponse:
            with speaking(get_language_from_request(request)), timezone.override(time_zone()):
                response = self._refusal_if_too_large(request) or protected(request, **arguments)
                if isinstance(response, TemplateResponse):
                    own = response.context_data or {}
                    response.context_data = self.each_context(request) | own
                    return response.render()
                return response

        return framed

    def _refusal_if_too_large(self, request: HttpRequest) -> HttpResponse | None:
        length = request.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length) <= admin_body_limit(request.path_info):
            return None
        detail = _(
            "That is far larger than any deal or plan file, and a logo may be {most} MB.",
            most=MAX_LOGO_BYTES // 2**20,
        )
        if not self.has_permission(request):  # the theme's pages need a signed-in user
            return HttpResponse(detail, status=413, content_type="text/plain")
        return _refusal(request, TooLarge("too_large", detail))

    def extra_urls(self) -> list[URLPattern]:
        pages = [
            path(page.route, self.admin_view(_guarded(page)), name=page.name) for page in self.pages
        ]
        return [
            *pages,
            path("language/", _choose_language, name="set_language"),
            path("setup/", never_cache(setup), name="setup"),
            path("setup/restore/", restore_upload, name="restore_upload"),
            # The theme's sign-in page links to the route of this name.
            path("recover/", never_cache(recovery.recover), name="admin_password_reset"),
        ]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        languages = {"show_languages": True, "languages_action": reverse("admin:set_language")}
        return branded(super().each_context(request)) | languages

    def get_sidebar_list(self, request: StaffRequest) -> list[dict[str, Any]]:
        sections: dict[StrOrPromise, list[dict[str, Any]]] = {}
        for page in self.pages:
            if page.menu and has_role(request.user, *page.roles):
                link = reverse(f"admin:{page.name}")
                is_here = request.path.startswith(link) if page.route else request.path == link
                item = {"link": link, "active": is_here, "has_permission": True}
                sections.setdefault(page.menu.section, []).append(page.menu._asdict() | item)
        return [{"title": title, "items": items} for title, items in sections.items()]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response: HttpResponse = super().login(request, extra_context)
        form = getattr(response, "context_data", {}).get("form")
        if form and form.retry_after:
            response.status_code, response["Retry-After"] = 429, form.retry_after
        return response

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response: HttpResponse = super().password_change(request, extra_context)
        if "Location" in response:
            recovery.promise_recovery_code(request)
        return response

    def password_change_done(self, request: StaffRequest) -> HttpResponse:
        return recovery.password_changed(request)

    def search(self, request: HttpRequest) -> HttpResponse:
        """The theme searches registered models, and there are none."""
        return _refusal(request, NotFound("page"))


def _guarded(page: Page) -> View:
    @wraps(page.view)
    def view(request: StaffRequest, **arguments: Any) -> HttpResponse:
        try:
            if not has_role(request.user, *page.roles):
                roles = get_text_list([_(each.group).lower() for each in page.roles], _("and"))
                raise Forbidden("no_role", _("This page is for {roles}.", roles=roles))
            refuse_large_ids(arguments.values())
            return run_once(request, lambda: page.view(request, **arguments))
        except Problem as problem:
            return _refusal(request, problem)

    return view


def _choose_language(request: HttpRequest) -> HttpResponse:
    """Django's view loses the way back under a path, or behind a proxy that changes `Host`."""
    response, front_page = set_language(request), reverse("admin:index")
    page = "/" + request.headers.get("Referer", "").split("/", 3)[-1]
    response["Location"] = page if page.startswith(front_page) else front_page
    return response


def _refusal(request: HttpRequest, problem: Problem) -> HttpResponse:
    response = render(request, "refusal", _("That is not possible"), detail=problem.detail)
    response.status_code = problem.status
    return response

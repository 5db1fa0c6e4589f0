"""Every address of the client. `js/routes.js` gives each its page; anything else is a 404."""

from django.urls import path, re_path
from django.views.decorators.http import require_safe

from clients.web import views
from clients.web.offline import bundle, worker
from clients.web.public.crawling import robots, sitemap
from clients.web.public.pictures import picture

PAGES = [
    "",
    "day/<slug:date>",
    "play/<slug:challenge>",
    "game/<uuid:attempt>",
    "game/<uuid:attempt>/solution",
    "result/<int:submission>",
    "replay/<int:submission>",
    "compare/<int:submission>",
    "solution/<slug:challenge>",
    "board",
    "board/<slug:challenge>",
    "standings",
    "teams",
    "archive",
    "practice",
    "practice/games",
    "practice/<slug:ruleset>/<int:number>",
    "puzzles",
    "puzzles/daily/<int:number>",
    "progress",
    "rules",
    "tutorial/<slug:game>",
    "players/<int:player>",
    "compete",
    "division",
    "divisions/<int:number>",
    "groups",
    "groups/<uuid:group>",
    "join",
    "account",
    "e",
    "events",
    "events/new",
    "events/<uuid:event>",
    "events/<uuid:event>/edit",
    "events/<uuid:event>/screen",
    "events/<uuid:event>/sheet",
    "race/<uuid:race>",
    "races/quick",
    "cups",
    "cups/<uuid:cup>",
    "cups/<uuid:cup>/screen",
    "certificates",
    "d",
    "duels",
    "duels/<int:match>",
    "ratings",
    "seasons",
    "seasons/<slug:season>/sheet",
    "welcome",
    "install",
    "signin",
    "recover",
]
# Under /embed/, and drawn by `js/embed.js`.
EMBEDDED = [
    "board/<slug:challenge>",
    "today/<slug:ruleset>",
    "standings",
    "teams",
    "ratings/<slug:game>",
    "divisions/<int:number>",
    "cups/<uuid:cup>",
    "events/<uuid:event>",
]

urlpatterns = [
    *(path(page, require_safe(views.shell), {"route": page}) for page in PAGES),
    *(path(f"{page}/", require_safe(views.remove_slash)) for page in PAGES if page),
    *(path(f"embed/{board}", require_safe(views.embedded_board)) for board in EMBEDDED),
    re_path("^embed/play/", require_safe(views.framed_shell)),
    path("embed.js", require_safe(views.embedding_script)),
    path("league.css", require_safe(views.stylesheet)),
    path("manifest.json", require_safe(views.manifest)),
    path("robots.txt", require_safe(robots)),
    path("sitemap.xml", require_safe(sitemap)),
    path("shares/<slug:key>.png", require_safe(picture)),
    path("worker.js", require_safe(worker), {"pages": PAGES}),
    path("worker/<slug:build>.json", require_safe(bundle), name="bundle"),
    # For any method. Those three have their own 404s.
    re_path(r"^(?!(?:api|admin|static)(?:/|$))", views.not_found, name="missing"),
]

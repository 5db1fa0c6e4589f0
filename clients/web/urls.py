"""Every address of the client. `js/routes.js` gives each its page; anything else is a 404."""

from django.urls import path

from clients.web.views import shell

PAGES = [
    "",
    "day/<slug:date>",
    "play/<slug:challenge>",
    "game/<uuid:attempt>",
    "game/<uuid:attempt>/solution",
    "result/<int:submission>",
    "replay/<int:submission>",
    "solution/<slug:challenge>",
    "board",
    "board/<slug:challenge>",
    "standings",
    "archive",
    "practice",
    "practice/<slug:ruleset>/<int:number>",
    "rules",
    "tutorial/<slug:game>",
    "players/<int:player>",
    "groups",
    "groups/<uuid:group>",
    "join",
    "account",
]

urlpatterns = [path(page, shell) for page in PAGES]

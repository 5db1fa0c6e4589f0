import hashlib
from contextlib import suppress
from typing import Literal, TypedDict, cast

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest

from league.colours import Shades, shades_of
from league.settings import current, time_zone


class LinkJson(TypedDict):
    label: str
    url: str


class LeagueJson(TypedDict):
    """`language` is null where each browser's own is used. `logo` is a square PNG's address.
    `links` are for the header, and `sites` are the origins that may frame the game."""

    name: str
    welcome: str
    language: str | None
    contact: str | None
    logo: str | None
    colours: Shades | None
    links: list[LinkJson]
    stylesheet: str | None
    sites: list[str]
    time_zone: str
    joining: Literal["open", "invitation", "closed"]
    sign_in_url: str | None
    provider: str | None
    reading: Literal["public", "members"]


def league_json() -> LeagueJson:
    league = current()
    logo = f"{settings.BASE_PATH}/api/v1/league/logo?v={league.logo_digest}"
    return {
        "name": league.name,
        "welcome": league.welcome,
        "language": league.language or None,
        "contact": league.contact or None,
        "logo": logo if league.logo_digest else None,
        "colours": shades_of(league.accent) if league.accent else None,
        "links": league.links,
        "stylesheet": stylesheet_address(league.stylesheet),
        "sites": league.sites,
        "time_zone": str(time_zone()),
        "joining": cast(Literal["open", "invitation", "closed"], league.joining),
        "sign_in_url": league.sign_in_url or None,
        "provider": league.provider.name if league.provider else None,
        "reading": cast(Literal["public", "members"], league.reading),
    }


def context(request: HttpRequest) -> dict[str, LeagueJson]:
    """For templates: what `GET /league` gives. A page still loads while the database is away."""
    with suppress(OperationalError, InterfaceError):
        return {"league": league_json()}
    return {}


def stylesheet_address(css: str) -> str | None:
    """It changes with the text."""
    if not css:
        return None
    return f"{settings.BASE_PATH}/league.css?v={hashlib.sha256(css.encode()).hexdigest()[:16]}"

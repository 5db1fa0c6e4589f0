from typing import Literal, TypedDict, cast

from django.conf import settings

from league.colours import Shades, shades_of
from league.settings import current, time_zone


class LeagueJson(TypedDict):
    """`language` is null where each browser's own is used. `logo` is a square PNG's address."""

    name: str
    welcome: str
    language: str | None
    contact: str | None
    logo: str | None
    colours: Shades | None
    time_zone: str
    joining: Literal["open", "invitation"]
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
        "time_zone": str(time_zone()),
        "joining": cast(Literal["open", "invitation"], league.joining),
        "reading": cast(Literal["public", "members"], league.reading),
    }

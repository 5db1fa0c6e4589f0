from contextlib import suppress

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest

from league.identity import LeagueJson, league_json


def league(request: HttpRequest) -> dict[str, LeagueJson]:
    """For templates: what `GET /league` gives. A page still loads while the database is away."""
    with suppress(OperationalError, InterfaceError):
        return {"league": league_json()}
    return {}

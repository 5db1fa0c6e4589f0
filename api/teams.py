"""Teams, and their standings for a period or in an event."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, TypedDict
from uuid import UUID

from api.base.downloads import CsvFile, delimiter_of
from api.base.lists import ListJson
from api.base.requests import Request, Valid
from api.base.views import PublicView, SpectatorView
from api.boards.forms import Period, period_of
from api.boards.views import PeriodJson, period_json
from events.lookup import find_event
from leaderboards.boards.spreadsheets import ranking_sheet
from matches.days import DAY
from matches.teams.members import open_day
from matches.teams.models import TeamMember
from matches.teams.standings import (
    TeamEventRowJson,
    TeamJson,
    TeamStandingJson,
    all_teams,
    event_standings,
    period_standings,
)
from players.models import Player


class MyTeamJson(TypedDict):
    """Teams' ids. They differ on the day of a move."""

    today: int | None
    tomorrow: int | None


class TeamsJson(TypedDict):
    results: list[TeamJson]
    me: MyTeamJson


class TeamStandingsJson(TypedDict):
    results: list[TeamStandingJson]
    period: PeriodJson


class TeamMembershipJson(TypedDict):
    """It has no `first_day` while its player may not compete."""

    team: str
    first_day: date | None
    last_day: date | None


def memberships_json(player: Player) -> list[TeamMembershipJson]:
    return [
        {"team": each.team.name, "first_day": each.first_day, "last_day": each.last_day}
        for each in player.team_memberships.select_related("team").order_by("id")
    ]


class TeamsView(PublicView):
    def get(self, request: Request) -> TeamsJson:
        """Every team by name, and mine."""
        teams, player = all_teams(), request.visitor
        me = MyTeamJson(today=None, tomorrow=None)
        if teams and player:
            mine, day = TeamMember.objects.filter(player=player), open_day()
            me["today"], me["tomorrow"] = (
                mine.on(each).values_list("team", flat=True).first() for each in (day, day + DAY)
            )
        return {"results": teams, "me": me}


class StandingsView(PublicView):
    def get(self, request: Request, query: Valid[Period]) -> TeamStandingsJson:
        """On each match day, a team scores the mean points of its better half."""
        return _standings(query)


class StandingsFileView(PublicView):
    def get(self, request: Request, query: Valid[Period]) -> CsvFile:
        """The same, for a spreadsheet."""
        standings = _standings(query)
        return _csv(request, standings["results"], "points", standings["period"]["id"])


class EventTeamsView(SpectatorView):
    def get(self, request: Request, id: UUID) -> ListJson[TeamEventRowJson]:
        """The mean over par of each team's better half. Empty unless a public event has opened."""
        return {"results": event_standings(find_event(id, request.visitor))}


class EventTeamsFileView(SpectatorView):
    def get(self, request: Request, id: UUID) -> CsvFile:
        """The same, for a spreadsheet."""
        rows = event_standings(find_event(id, request.visitor))
        return _csv(request, rows, "over_par", f"event-{id}")


def _standings(query: Valid[Period]) -> TeamStandingsJson:
    period = period_json(period_of(query))
    first, last = period["first_day"] or date.min, period["last_day"] or date.max
    return {"results": period_standings(first, last), "period": period}


def _csv(request: Request, rows: Iterable[Mapping[str, Any]], figure: str, name: str) -> CsvFile:
    # Semicolons are for where a comma is the decimal mark.
    mark = "," if delimiter_of(request) == ";" else "."
    written = ({**row, figure: f"{row[figure]:.2f}".replace(".", mark)} for row in rows)
    return CsvFile(request, f"teams-{name}", ranking_sheet(written, figure, "members", of="team"))

"""Teams, and their standings for a period or in an event."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, TypedDict
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from api.base.access import visitor
from api.base.downloads import Download
from api.base.lists import ListJson
from api.base.views import PublicView, query_of
from api.boards.exports import AS_CSV, Delimited, csv_download, delimiter_of
from api.boards.forms import Period, period_of
from api.boards.views import PeriodJson, period_json
from api.events.views import EventView
from events.lookup import find_event
from leaderboards.boards.spreadsheets import as_text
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
        teams, player = all_teams(), visitor(request)
        me = MyTeamJson(today=None, tomorrow=None)
        if teams and player:
            mine, day = TeamMember.objects.filter(player=player), open_day()
            me["today"], me["tomorrow"] = (
                mine.on(each).values_list("team", flat=True).first() for each in (day, day + DAY)
            )
        return {"results": teams, "me": me}


class StandingsView(PublicView):
    @extend_schema(parameters=[Period])
    def get(self, request: Request) -> TeamStandingsJson:
        """On each match day, a team scores the mean points of its better half."""
        return _standings(request)


class StandingsFileView(PublicView):
    @extend_schema(parameters=[Period, Delimited], responses=AS_CSV)
    def get(self, request: Request) -> Download:
        """The same, for a spreadsheet."""
        standings = _standings(request)
        return _csv(request, standings["results"], "points", standings["period"]["id"])


class EventTeamsView(EventView):
    def get(self, request: Request, id: UUID) -> ListJson[TeamEventRowJson]:
        """The mean over par of each team's better half. Empty unless a public event has opened."""
        return {"results": event_standings(find_event(id, visitor(request)))}


class EventTeamsFileView(EventView):
    @extend_schema(parameters=[Delimited], responses=AS_CSV)
    def get(self, request: Request, id: UUID) -> Download:
        """The same, for a spreadsheet."""
        rows = event_standings(find_event(id, visitor(request)))
        return _csv(request, rows, "over_par", f"event-{id}")


def _standings(request: Request) -> TeamStandingsJson:
    period = period_json(period_of(query_of(request, Period)))
    first, last = period["first_day"] or date.min, period["last_day"] or date.max
    return {"results": period_standings(first, last), "period": period}


def _csv(request: Request, rows: Iterable[Mapping[str, Any]], figure: str, name: str) -> Download:
    # Semicolons are for where a comma is the decimal mark.
    mark = "," if delimiter_of(request) == ";" else "."
    lines = (
        [
            row["rank"],
            as_text(row["team"]["name"]),
            f"{row[figure]:.2f}".replace(".", mark),
            row["members"],
            row["team"]["id"],
        ]
        for row in rows
    )
    heading = ["rank", "team", figure, "members", "team_id"]
    return csv_download(request, f"teams-{name}", (heading, lines))

from datetime import date
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from api.base.access import caller, visitor
from api.base.downloads import Download
from api.base.views import PlayView, PublicView, query_of
from api.boards.exports import AS_CSV, Delimited, csv_download
from common.deleted import name_of
from leaderboards.boards.spreadsheets import as_text
from leaderboards.ranking.periods import days_of
from matches.divisions.describing import (
    DivisionJson,
    MyDivisionJson,
    describe_division,
    describe_tables,
    find_division,
    my_division,
)


class WeekQuery(serializers.Serializer[Any]):
    week = serializers.RegexField(
        r"^[0-9]{4}-W[0-9]{2}$",
        required=False,
        help_text="As 2026-W52.",
        error_messages={"invalid": "Write a week as 2026-W52."},
    )

    def validate_week(self, week: str) -> date:
        try:
            return days_of(week)[0]
        except (ValueError, OverflowError):
            raise serializers.ValidationError("There is no such week.") from None


class MyDivisionView(PlayView):
    @extend_schema(parameters=[WeekQuery])
    def get(self, request: Request) -> MyDivisionJson:
        """My division, with all of its matches. This week's by default."""
        return my_division(caller(request), query_of(request, WeekQuery).get("week"))


class DivisionView(PublicView):
    @extend_schema(parameters=[WeekQuery])
    def get(self, request: Request, number: int) -> DivisionJson:
        """A division by its number, from 1 at the top. The latest draw's by default."""
        division = find_division(number, query_of(request, WeekQuery).get("week"))
        return describe_division(division, visitor(request))


class DivisionFileView(PublicView):
    @extend_schema(parameters=[WeekQuery, Delimited], responses=AS_CSV)
    def get(self, request: Request, number: int) -> Download:
        """A division's table, for a spreadsheet."""
        division = find_division(number, query_of(request, WeekQuery).get("week"))
        table = describe_tables([division], visitor(request))[division.pk]
        heading = ["rank", "player", "points", "week_points", "played", "move", "player_id"]
        rows: list[list[object]] = [
            [
                *(row["rank"], as_text(name_of(row["player"]))),
                *(row["points"], row["week_points"], row["played"], row["move"]),
                row["player"]["id"],
            ]
            for row in table["results"]
        ]
        return csv_download(request, f"{table['week']}-division-{number}", (heading, rows))

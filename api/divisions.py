from datetime import date
from typing import Any

from rest_framework import serializers

from api.base.downloads import CsvFile
from api.base.requests import Request, Valid
from api.base.views import PlayView, PublicView
from leaderboards.boards.spreadsheets import ranking_sheet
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
    def get(self, request: Request, query: Valid[WeekQuery]) -> MyDivisionJson:
        """My division, with all of its matches. This week's by default."""
        return my_division(request.caller, query.get("week"))


class DivisionView(PublicView):
    def get(self, request: Request, number: int, query: Valid[WeekQuery]) -> DivisionJson:
        """A division by its number, from 1 at the top. The latest draw's by default."""
        division = find_division(number, query.get("week"))
        return describe_division(division, request.visitor)


class DivisionFileView(PublicView):
    def get(self, request: Request, number: int, query: Valid[WeekQuery]) -> CsvFile:
        """A division's table, for a spreadsheet."""
        division = find_division(number, query.get("week"))
        table = describe_tables([division], request.visitor)[division.pk]
        sheet = ranking_sheet(table["results"], "points", "week_points", "played", "move")
        return CsvFile(request, f"{table['week']}-division-{number}", sheet)

from datetime import date
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from api.base.access import visitor
from api.base.downloads import Download
from api.base.views import PublicView, Query, query_of
from api.boards.forms import BoardFileQuery, Delimited, StandingsFileQuery, delimiter_of, table_of
from api.boards.views import group_part
from games.challenges import find_challenge
from leaderboards.boards.all_results import as_spreadsheet, results_between
from leaderboards.boards.day import DayBoard, day_board
from leaderboards.boards.exports import audit_file, json_lines
from leaderboards.boards.spreadsheets import csv_file
from leaderboards.boards.standings import StandingsBoard, standings

JSON_LINES = "application/jsonl"
CSV = "text/csv"


class Dates(serializers.Serializer[Any]):
    since = serializers.DateField(required=False, help_text="The first day.")
    until = serializers.DateField(required=False, help_text="The last day.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("since", date.min) > attrs.get("until", date.max):
            raise serializers.ValidationError({"until": "This is before `since`."})
        return attrs


class ResultsCsvView(PublicView):
    @extend_schema(
        operation_id="results_csv",
        parameters=[Dates, Delimited],
        responses={(200, CSV): OpenApiTypes.STR},
    )
    def get(self, request: Request) -> Download:
        """All ranked daily results between two dates, today's included, for a spreadsheet."""
        dates, delimited = query_of(request, Dates), query_of(request, Delimited)
        chunks = as_spreadsheet(results_between(**dates), delimiter_of(delimited))
        return Download(request, chunks, "results.csv", CSV)


class ResultsLinesView(PublicView):
    @extend_schema(
        operation_id="results_jsonl",
        parameters=[Dates],
        responses={(200, JSON_LINES): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> Download:
        """The same as JSON Lines."""
        results = results_between(**query_of(request, Dates))
        return Download(request, json_lines(results), "results.jsonl", JSON_LINES)


class ExportView(PublicView):
    shared_seconds = 60

    @extend_schema(responses={(200, JSON_LINES): OpenApiTypes.BINARY})
    def get(self, request: Request, id: str) -> Download:
        """The deck, salt and every ranked game of a closed challenge, for `patience audit`."""
        return Download(
            request, audit_file(find_challenge(id, visitor(request))), f"{id}.jsonl", JSON_LINES
        )


class BoardFileView(PublicView):
    @extend_schema(parameters=[BoardFileQuery], responses={(200, CSV): OpenApiTypes.STR})
    def get(self, request: Request, id: str) -> Download:
        """A challenge's whole board, for a spreadsheet. Times are UTC."""
        query = query_of(request, BoardFileQuery)
        board, _ = day_board(id, query["board"], visitor(request), wins_only=query["wins"])
        return _csv(request, query, board, ("score", "points", "submitted_at"), id)


class StandingsFileView(PublicView):
    @extend_schema(parameters=[StandingsFileQuery], responses={(200, CSV): OpenApiTypes.STR})
    def get(self, request: Request) -> Download:
        """Whole standings, for a spreadsheet."""
        query = query_of(request, StandingsFileQuery)
        table = table_of(query)
        board, _ = standings(table, None)
        return _csv(request, query, board, ("points", "games"), f"{table.period}-{table.scope}")


def _csv(
    request: Request,
    query: Query,
    board: DayBoard | StandingsBoard,
    figures: tuple[str, ...],
    name: str,
) -> Download:
    chunks = csv_file(group_part(request, query, board) or board, figures, delimiter_of(query))
    return Download(request, chunks, f"{name}.csv", CSV)

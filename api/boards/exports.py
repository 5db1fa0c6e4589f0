from datetime import date
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from api.base.access import visitor
from api.base.downloads import Download
from api.base.views import PublicView, query_of
from api.boards.forms import OneDay, OnePeriod, table_of
from api.boards.views import group_part
from games.challenges import find_challenge
from leaderboards.boards.all_results import results_between, results_sheet
from leaderboards.boards.day import day_board
from leaderboards.boards.exports import audit_file, json_lines
from leaderboards.boards.spreadsheets import Sheet, board_sheet, spreadsheet
from leaderboards.boards.standings import standings

JSON_LINES = "application/jsonl"
CSV = "text/csv"
AS_CSV = {(200, CSV): OpenApiTypes.STR}
AS_JSON_LINES = {(200, JSON_LINES): OpenApiTypes.BINARY}


class Delimited(serializers.Serializer[Any]):
    delimiter = serializers.ChoiceField(["comma", "semicolon"], default="comma")


def delimiter_of(request: Request) -> str:
    return ";" if query_of(request, Delimited)["delimiter"] == "semicolon" else ","


def csv_download(request: Request, name: str, sheet: Sheet) -> Download:
    return Download(request, spreadsheet(sheet, delimiter_of(request)), f"{name}.csv", CSV)


class Dates(serializers.Serializer[Any]):
    since = serializers.DateField(required=False, help_text="The first day.")
    until = serializers.DateField(required=False, help_text="The last day.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("since", date.min) > attrs.get("until", date.max):
            raise serializers.ValidationError({"until": "This is before `since`."})
        return attrs


class ResultsCsvView(PublicView):
    @extend_schema(operation_id="results_csv", parameters=[Dates, Delimited], responses=AS_CSV)
    def get(self, request: Request) -> Download:
        """All ranked daily results between two dates, today's included, for a spreadsheet."""
        results = results_between(**query_of(request, Dates))
        return csv_download(request, "results", results_sheet(results))


class ResultsLinesView(PublicView):
    @extend_schema(operation_id="results_jsonl", parameters=[Dates], responses=AS_JSON_LINES)
    def get(self, request: Request) -> Download:
        """The same as JSON Lines."""
        results = results_between(**query_of(request, Dates))
        return Download(request, json_lines(results), "results.jsonl", JSON_LINES)


class ExportView(PublicView):
    shared_seconds = 60

    @extend_schema(responses=AS_JSON_LINES)
    def get(self, request: Request, id: str) -> Download:
        """The deck, salt and every ranked game of a closed challenge, for `patience audit`."""
        lines = audit_file(find_challenge(id, visitor(request)))
        return Download(request, lines, f"{id}.jsonl", JSON_LINES)


class BoardFileView(PublicView):
    @extend_schema(parameters=[OneDay, Delimited], responses=AS_CSV)
    def get(self, request: Request, id: str) -> Download:
        """A challenge's whole board, for a spreadsheet. Times are UTC."""
        query = query_of(request, OneDay)
        board, _ = day_board(id, query["board"], visitor(request), wins_only=query["wins"])
        part = group_part(request, query, board) or board
        return csv_download(request, id, board_sheet(part, "score", "points", "submitted_at"))


class StandingsFileView(PublicView):
    @extend_schema(parameters=[OnePeriod, Delimited], responses=AS_CSV)
    def get(self, request: Request) -> Download:
        """Whole standings, for a spreadsheet."""
        query = query_of(request, OnePeriod)
        table = table_of(query)
        board, _ = standings(table, None)
        sheet = board_sheet(group_part(request, query, board) or board, "points", "games")
        return csv_download(request, f"{table.period}-{table.scope}", sheet)

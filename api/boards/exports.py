from datetime import date
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers

from api.base.downloads import CsvFile, JsonLinesFile
from api.base.requests import Request, Valid
from api.base.views import PublicView
from api.boards.forms import OneDay, OnePeriod, table_of
from api.boards.views import group_part
from games.challenges import find_challenge
from leaderboards.boards.all_results import results_between, results_sheet
from leaderboards.boards.day import day_board
from leaderboards.boards.exports import audit_file, json_lines
from leaderboards.boards.paging import every_row
from leaderboards.boards.spreadsheets import ranking_sheet
from leaderboards.boards.standings import standings


class Dates(serializers.Serializer[Any]):
    since = serializers.DateField(required=False, help_text="The first day.")
    until = serializers.DateField(required=False, help_text="The last day.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("since", date.min) > attrs.get("until", date.max):
            raise serializers.ValidationError({"until": "This is before `since`."})
        return attrs


class ResultsCsvView(PublicView):
    @extend_schema(operation_id="results_csv")
    def get(self, request: Request, query: Valid[Dates]) -> CsvFile:
        """All ranked daily results between two dates, today's included, for a spreadsheet."""
        return CsvFile(request, "results", results_sheet(results_between(**query)))


class ResultsLinesView(PublicView):
    @extend_schema(operation_id="results_jsonl")
    def get(self, request: Request, query: Valid[Dates]) -> JsonLinesFile:
        """The same as JSON Lines."""
        return JsonLinesFile(request, json_lines(results_between(**query)), "results.jsonl")


class ExportView(PublicView):
    shared_seconds = 60

    def get(self, request: Request, id: str) -> JsonLinesFile:
        """The deck, salt and every ranked game of a closed challenge, for `patience audit`."""
        lines = audit_file(find_challenge(id, request.visitor))
        return JsonLinesFile(request, lines, f"{id}.jsonl")


class BoardFileView(PublicView):
    def get(self, request: Request, id: str, query: Valid[OneDay]) -> CsvFile:
        """A challenge's whole board, for a spreadsheet. Times are UTC."""
        board, _ = day_board(id, query["board"], request.visitor, wins_only=query["wins"])
        rows = every_row(group_part(request, query, board) or board)
        return CsvFile(request, id, ranking_sheet(rows, "score", "points", "submitted_at"))


class StandingsFileView(PublicView):
    def get(self, request: Request, query: Valid[OnePeriod]) -> CsvFile:
        """Whole standings, for a spreadsheet."""
        table = table_of(query)
        board, _ = standings(table, None)
        rows = every_row(group_part(request, query, board) or board)
        sheet = ranking_sheet(rows, "points", "games")
        return CsvFile(request, f"{table.period}-{table.scope}", sheet)

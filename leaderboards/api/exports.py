from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from common.api.downloads import Download
from common.api.views import PublicView
from games.challenges import find_challenge
from leaderboards.api.board_queries import (
    BoardFileQuery,
    Query,
    StandingsFileQuery,
    delimiter_of,
    parse_query,
    table_of,
)
from leaderboards.api.boards import group_part
from leaderboards.boards.day import DayBoard, day_board
from leaderboards.boards.exports import audit_file
from leaderboards.boards.spreadsheets import csv_file
from leaderboards.boards.standings import StandingsBoard, standings
from players.api.access import visitor

JSON_LINES = "application/jsonl"
CSV = "text/csv"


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
        query = parse_query(BoardFileQuery, request.META.get("QUERY_STRING", ""))
        board, _ = day_board(id, query["board"], visitor(request), wins_only=query["wins"])
        return _csv(request, query, board, ("score", "points", "submitted_at"), id)


class StandingsFileView(PublicView):
    @extend_schema(parameters=[StandingsFileQuery], responses={(200, CSV): OpenApiTypes.STR})
    def get(self, request: Request) -> Download:
        """Whole standings, for a spreadsheet."""
        query = parse_query(StandingsFileQuery, request.META.get("QUERY_STRING", ""))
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

from datetime import date, datetime, timedelta
from typing import Any, TypedDict

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from common.api.schema import shape
from common.api.views import PublicView
from leaderboards.api.board_queries import BoardQuery, Query, StandingsQuery, parse_query, table_of
from leaderboards.boards import paging
from leaderboards.boards.base import BaseBoard, Entry, InMemoryBoard
from leaderboards.boards.day import DayBoard, day_board
from leaderboards.boards.standings import StandingsBoard, standings
from leaderboards.ranking.periods import ALL_TIME, days_of, month_of, week_of
from players.api.access import caller, visitor
from players.api.accounts import PlayerNameJson
from players.groups import group_of


class PageJson(TypedDict):
    count: int
    next: str | None
    previous: str | None


class BoardRowJson(TypedDict):
    rank: int
    score: int
    player: PlayerNameJson
    submitted_at: datetime
    submission: int
    points: int


class BoardJson(PageJson):
    """`histogram` gives the number of players with each score."""

    results: list[BoardRowJson]
    me: BoardRowJson | None
    histogram: dict[str, int]


class StandingJson(TypedDict):
    rank: int
    points: int
    games: int
    player: PlayerNameJson


class PeriodJson(TypedDict):
    """`earlier` and `later` are the ids of its neighbours. All time has no dates or neighbours."""

    id: str
    first_day: date | None
    last_day: date | None
    earlier: str | None
    later: str | None


class StandingsJson(PageJson):
    results: list[StandingJson]
    me: StandingJson | None
    period: PeriodJson


class BoardView(PublicView):
    @extend_schema(parameters=[BoardQuery], responses=shape(BoardJson))
    def get(self, request: Request, id: str) -> Response:
        """A challenge's board. Equal scores share a rank."""
        query = parse_query(BoardQuery, request.META.get("QUERY_STRING", ""))
        whole, mine = day_board(id, query["board"], visitor(request), wins_only=query["wins"])
        board = group_part(request, query, whole) or whole
        histogram = {str(score): players for score, players in board.histogram.items()}
        return Response({**page_json(request, query, board, mine), "histogram": histogram})


class StandingsView(PublicView):
    @extend_schema(parameters=[StandingsQuery], responses=shape(StandingsJson))
    def get(self, request: Request) -> Response:
        """Points over a week, a month or all time, in one ruleset or overall."""
        query = parse_query(StandingsQuery, request.META.get("QUERY_STRING", ""))
        table = table_of(query)
        whole, mine = standings(table, visitor(request))
        page = page_json(request, query, group_part(request, query, whole) or whole, mine)
        return Response({**page, "period": _period_json(table.period)})


def group_part(
    request: Request, query: Query, board: DayBoard | StandingsBoard
) -> InMemoryBoard | None:
    return board.within(group_of(visitor(request), query["group"])) if "group" in query else None


def page_json(
    request: Request, query: Query, board: BaseBoard, mine: Entry | None
) -> dict[str, Any]:
    if "cursor" in query:
        page = paging.page_at(board, query["cursor"], query["limit"])
    elif "around" in query and caller(request) and mine:
        page = paging.page_around(board, mine, query["limit"])
    else:
        page = paging.top_page(board, query["limit"])
    return {
        "count": board.count,
        "results": page.rows,
        "next": _link(request, page.next),
        "previous": _link(request, page.previous),
        "me": paging.row_of(board, mine, page) if mine else None,
    }


def _link(request: Request, cursor: paging.Cursor | None) -> str | None:
    if cursor is None:
        return None
    parts = request.META.get("QUERY_STRING", "").split("&")
    kept = [part for part in parts if part and not part.startswith(("cursor=", "around="))]
    return request.build_absolute_uri(f"{request.path}?{'&'.join([*kept, f'cursor={cursor}'])}")


def _period_json(period: str) -> PeriodJson:
    if period == ALL_TIME:
        return {"id": period, "first_day": None, "last_day": None, "earlier": None, "later": None}
    first, last = days_of(period)
    period_of = week_of if "W" in period else month_of
    return {
        "id": period,
        "first_day": first,
        "last_day": last,
        "earlier": period_of(first - timedelta(days=1)) if first > date.min else None,
        "later": period_of(last + timedelta(days=1)) if last < timezone.localdate() else None,
    }

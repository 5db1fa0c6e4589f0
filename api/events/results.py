"""An event's board, its files, and its place on a player's profile."""

from datetime import datetime
from typing import TypedDict, cast
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base.access import caller, visitor
from api.base.downloads import Download
from api.base.lists import PagedByTime, PageJson, newest_first
from api.base.schema import shape
from api.base.views import ApiView, query_of
from api.boards.exports import AS_CSV, AS_JSON_LINES, JSON_LINES, Delimited, csv_download
from api.boards.forms import Paged
from api.boards.views import RankedPageJson, page_json
from api.events.shapes import EventKind
from api.events.views import EventView
from common.deleted import PlayerOrDeletedJson
from events import exports
from events.lookup import find_event, played_by
from leaderboards.boards.events import event_board, places_of, practice_row
from leaderboards.boards.profiles import find_player


class FiguresJson(TypedDict):
    """A round with no submission scores as its untouched deal. Those who never `moved` are last."""

    rank: int
    over_par: int
    scores: list[int]
    submissions: list[int | None]
    milliseconds: int
    undos: int
    moved: bool


class EventRowJson(FiguresJson):
    """A deleted account keeps its row in a final event, with no `submissions`."""

    player: PlayerOrDeletedJson
    bot: bool
    house: bool


class EventBoardJson(RankedPageJson):
    results: list[EventRowJson]
    me: EventRowJson | None


class EventPracticeJson(FiguresJson):
    count: int


class PlayedEventJson(TypedDict):
    id: UUID
    name: str
    kind: EventKind
    closes_at: datetime
    entrants: int
    rank: int
    over_par: int


class BoardView(EventView):
    @extend_schema(parameters=[Paged], responses=shape(EventBoardJson))
    def get(self, request: Request, id: UUID) -> Response:
        """By over par, then the event's tie-break. Only finished, verified rounds count."""
        board = event_board(find_event(id, visitor(request)))
        query = query_of(request, Paged)
        return Response(page_json(request, query, board, board.row_of(visitor(request))))


class BoardFileView(EventView):
    @extend_schema(parameters=[Delimited], responses=AS_CSV)
    def get(self, request: Request, id: UUID) -> Download:
        """The whole board, for a spreadsheet."""
        return csv_download(request, f"event-{id}", exports.sheet(find_event(id, visitor(request))))


class ExportView(EventView):
    @extend_schema(responses=AS_JSON_LINES)
    def get(self, request: Request, id: UUID) -> Download:
        """Every deck, salt and ranked game of a closed event, for `patience audit`."""
        lines = exports.audit_file(find_event(id, visitor(request)))
        return Download(request, lines, f"event-{id}.jsonl", JSON_LINES)


class PracticeView(ApiView):
    @extend_schema(responses=shape(EventPracticeJson))
    def get(self, request: Request, id: UUID) -> Response:
        """Where I would have come, by my latest game of each round since the event closed."""
        event = find_event(id, caller(request))
        exports.require_closed(event)
        return Response(practice_row(event, caller(request)))


class PlayerEventsView(EventView):
    @extend_schema(parameters=[PagedByTime])
    def get(self, request: Request, id: int) -> PageJson[PlayedEventJson]:
        """How a player did in those closed events that I may see, newest first."""
        viewer = visitor(request)
        entrants = played_by(find_player(id, viewer), viewer)
        query = query_of(request, PagedByTime)
        found, link = newest_first(request, entrants, query, by="joined_at")
        results = [
            PlayedEventJson(
                id=entrant.event.pk,
                name=entrant.event.name,
                kind=entrant.event.kind,
                closes_at=cast(datetime, entrant.event.closes_at),
                entrants=entrant.event.tally.players,
                rank=rank,
                over_par=over_par,
            )
            for entrant, (rank, over_par) in zip(found, places_of(found), strict=True)
        ]
        return {"results": results, "next": link}

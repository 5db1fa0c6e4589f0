"""An event's board, its files, and its place on a player's profile."""

from datetime import datetime
from typing import TypedDict, cast
from uuid import UUID

from drf_spectacular.utils import extend_schema

from api.base.downloads import CsvFile, JsonLinesFile
from api.base.lists import PagedByTime, PageJson, newest_first
from api.base.requests import Request, query_of
from api.base.views import ApiView, SpectatorView
from api.boards.forms import Paged
from api.boards.views import RankedPageJson, page_json
from api.events.shapes import EventKind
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


class BoardView(SpectatorView):
    @extend_schema(parameters=[Paged])
    def get(self, request: Request, id: UUID) -> EventBoardJson:
        """By over par, then the event's tie-break. Only finished, verified rounds count."""
        board = event_board(find_event(id, request.visitor))
        query = query_of(request, Paged)
        return cast(EventBoardJson, page_json(request, query, board, board.row_of(request.visitor)))


class BoardFileView(SpectatorView):
    def get(self, request: Request, id: UUID) -> CsvFile:
        """The whole board, for a spreadsheet."""
        return CsvFile(request, f"event-{id}", exports.sheet(find_event(id, request.visitor)))


class ExportView(SpectatorView):
    def get(self, request: Request, id: UUID) -> JsonLinesFile:
        """Every deck, salt and ranked game of a closed event, for `patience audit`."""
        lines = exports.audit_file(find_event(id, request.visitor))
        return JsonLinesFile(request, lines, f"event-{id}.jsonl")


class PracticeView(ApiView):
    def get(self, request: Request, id: UUID) -> EventPracticeJson:
        """Where I would have come, by my latest game of each round since the event closed."""
        event = find_event(id, request.caller)
        exports.require_closed(event)
        return cast(EventPracticeJson, practice_row(event, request.caller))


class PlayerEventsView(SpectatorView):
    @extend_schema(parameters=[PagedByTime])
    def get(self, request: Request, id: int) -> PageJson[PlayedEventJson]:
        """How a player did in those closed events that I may see, newest first."""
        viewer = request.visitor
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

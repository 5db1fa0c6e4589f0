"""The host's controls, and the list of entrants that they act on."""

from datetime import datetime
from typing import TypedDict
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base.access import caller, visitor
from api.base.idempotency import idempotent
from api.base.lists import newest_first
from api.base.schema import shape
from api.base.views import PlayView, validated
from api.events import EventView
from api.forms.boards import PagedById
from api.forms.events import MoreTime
from api.shapes.events import EventJson, event_json
from common.deleted import PlayerOrDeletedJson, player_or_deleted
from events import hosting
from events.entrants import entrants_shown_to, set_removed
from events.lookup import find_event, find_hosted_event


class EntrantJson(TypedDict):
    player: PlayerOrDeletedJson
    bot: bool
    house: bool
    joined_at: datetime
    left: bool
    removed: bool


class EntrantListJson(TypedDict):
    results: list[EntrantJson]
    next: str | None


class StartView(PlayView):
    @extend_schema(request=None, responses=shape(EventJson))
    def post(self, request: Request, id: UUID) -> Response:
        """Open my event, after a countdown of three seconds."""
        hosting.start_event(find_hosted_event(id, caller(request)))
        return Response(event_json(id, caller(request)))


class EndView(PlayView):
    @extend_schema(request=None, responses=shape(EventJson))
    def post(self, request: Request, id: UUID) -> Response:
        """Close my event now. Games under way finish at their best positions."""
        hosting.end_event(find_hosted_event(id, caller(request)))
        return Response(event_json(id, caller(request)))


class ExtendView(PlayView):
    @extend_schema(request=MoreTime, responses=shape(EventJson))
    @idempotent
    def post(self, request: Request, id: UUID) -> Response:
        """Add time to my event."""
        event = find_hosted_event(id, caller(request))
        hosting.add_time(event, **validated(MoreTime, request.data))
        return Response(event_json(id, caller(request)))


class CancelView(PlayView):
    @extend_schema(request=None, responses=shape(EventJson))
    def post(self, request: Request, id: UUID) -> Response:
        """Cancel my event. It then has no result."""
        hosting.cancel_event(find_hosted_event(id, caller(request)))
        return Response(event_json(id, caller(request)))


class EntrantsView(EventView):
    @extend_schema(parameters=[PagedById], responses=shape(EntrantListJson))
    def get(self, request: Request, id: UUID) -> Response:
        """Who has joined, latest first. The host also sees those who were removed."""
        entrants = entrants_shown_to(find_event(id, visitor(request)), visitor(request))
        query = validated(PagedById, request.query_params)
        found, link = newest_first(request, entrants.select_related("player"), query)
        results = [
            EntrantJson(
                player=player_or_deleted(each.player_id, each.player.name if each.player else None),
                bot=each.is_bot,
                house=bool(each.player and each.player.is_house),
                joined_at=each.joined_at,
                left=each.has_left,
                removed=each.is_removed,
            )
            for each in found
        ]
        return Response(EntrantListJson(results=results, next=link))


class EntrantView(PlayView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID, player_id: int) -> Response:
        """Remove an entrant from my event."""
        set_removed(find_hosted_event(id, caller(request)), player_id, True)
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, id: UUID, player_id: int) -> Response:
        """Undo a removal. Their games count again."""
        set_removed(find_hosted_event(id, caller(request)), player_id, False)
        return Response(status=204)

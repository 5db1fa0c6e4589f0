"""Making, finding, joining and hosting events."""

from datetime import datetime
from typing import Any, TypedDict
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from api.base.access import InGoodStanding, caller, visitor
from api.base.idempotency import idempotent
from api.base.lists import PagedById, PagedByTime, PageJson, newest_first
from api.base.schema import shape
from api.base.views import ApiView, PlayView, query_of, validated
from api.events.forms import Code, EditedEvent, Lock, MoreTime, NewEvent
from api.events.shapes import (
    EventJson,
    EventPreviewJson,
    event_json,
    events_json,
    preview_json,
)
from api.players import InvitationJson, invitation_json
from common.deleted import PlayerOrDeletedJson, player_or_deleted
from common.problems import NotFound
from common.throttling import client_address
from events import editing, entrants, hosting, lookup
from events.models import Audience, Event, Kind
from events.progress import GameProgressJson, ProgressJson, progress_of
from events.races.racing import may_watch
from games.visibility import may_see
from players.groups import group_of


class EventView(PlayView):
    """Whoever may see an event reads it, with or without a token. It is too live to be cached."""

    def get_permissions(self) -> list[Any]:
        return [AllowAny() if self.request.method in ("GET", "HEAD") else InGoodStanding()]


class EventsQuery(PagedByTime):
    current = serializers.BooleanField(default=False, help_text="Only those that are not over.")
    kind = serializers.ChoiceField(Kind.values, required=False)
    group = serializers.UUIDField(required=False)


class WatchedRaceJson(TypedDict):
    ruleset: str
    par: int | None
    progress: list[GameProgressJson]
    rematch_code: str | None


class CodePreviewJson(EventPreviewJson):
    """`id` is null unless I may already see the event. `race` is for one that began without me."""

    id: UUID | None
    race: WatchedRaceJson | None


class EntrantJson(TypedDict):
    player: PlayerOrDeletedJson
    bot: bool
    house: bool
    joined_at: datetime
    left: bool
    removed: bool


class EventsView(EventView):
    @extend_schema(operation_id="events_list", parameters=[EventsQuery])
    def get(self, request: Request) -> PageJson[EventJson]:
        """My events, my groups' and the public ones, newest first."""
        query = query_of(request, EventsQuery)
        events = lookup.listed_for(visitor(request), **dict(query) | {"limit": query["limit"] + 1})
        found, link = newest_first(
            request, events.select_related(*lookup.SHOWN), query, by="created_at"
        )
        return {"results": events_json(found, visitor(request)), "next": link}

    @extend_schema(request=NewEvent, responses={201: shape(EventJson)})
    @idempotent
    def post(self, request: Request) -> Response:
        """Make an event, and be its host. To play in it, join it too."""
        host, form = caller(request), validated(NewEvent, request.data)
        if form.get("group"):
            form |= {"audience": Audience.GROUP, "group": group_of(host, form["group"])}
        event = hosting.host_event(host, client_address(request), **form)
        return Response(event_json(event.pk, host), status=201)


class OneEventView(EventView):
    def get(self, request: Request, id: UUID) -> EventJson:
        """An event that I may see."""
        try:
            event = lookup.find_event(id, visitor(request))
        except NotFound:
            entrants.require_not_removed(id, visitor(request))
            raise
        return events_json([event], visitor(request))[0]

    @extend_schema(request=EditedEvent)
    def put(self, request: Request, id: UUID) -> EventJson:
        """As its host, edit an event that has yet to start. Its code and entrants stay."""
        host, form = caller(request), validated(EditedEvent, request.data)
        event = lookup.find_hosted_event(id, host)
        editing.edit_hosted_event(host, client_address(request), event, **form)
        return event_json(id, host)

    @extend_schema(request=Lock)
    def patch(self, request: Request, id: UUID) -> EventJson:
        """As its host, lock or unlock entry."""
        event = lookup.find_hosted_event(id, caller(request))
        hosting.set_locked(event, validated(Lock, request.data)["locked"])
        return event_json(id, caller(request))


class PreviewView(ApiView):
    scope_to_write = "read"
    permission_classes = [AllowAny]

    @extend_schema(request=Code)
    def post(self, request: Request) -> CodePreviewJson:
        """Which event a code is for. A POST, so that the code stays out of addresses and logs."""
        code = validated(Code, request.data)["code"]
        event = lookup.find_by_code(code, visitor(request), client_address(request))
        event_id = event.pk if may_see(event.pk, visitor(request)) else None
        race = _watched_race_json(event) if may_watch(event, visitor(request)) else None
        return CodePreviewJson(**preview_json(event, visitor(request)), id=event_id, race=race)


def _watched_race_json(race: Event) -> WatchedRaceJson:
    rematch = race.rematch
    return {
        "ruleset": race.rulesets[0],
        "par": race.rounds.values_list("deal__par", flat=True).first(),
        "progress": progress_of(race)["progress"],
        "rematch_code": rematch.code if rematch and not rematch.is_cancelled else None,
    }


class JoinView(PlayView):
    @extend_schema(request=Code)
    def post(self, request: Request) -> EventJson:
        """Enter the event that a code is for."""
        player, code = caller(request), validated(Code, request.data)["code"]
        event = lookup.find_by_code(code, player, client_address(request))
        entrants.join_event(player, event)
        return event_json(event.pk, player)


class LeaveView(PlayView):
    def post(self, request: Request, id: UUID) -> None:
        """Withdraw. Once it has opened, my games finish at their best, and I stay on its board."""
        entrants.leave_event(caller(request), lookup.find_event(id, caller(request)))


class InvitationView(EventView):
    def get(self, request: Request, id: UUID) -> InvitationJson:
        """The link that joins an event, at the address by which I reach the league."""
        code = lookup.find_event(id, visitor(request)).code
        return invitation_json(request, f"/e#{code}", code)


class ProgressView(EventView):
    def get(self, request: Request, id: UUID) -> ProgressJson:
        """What the socket sends for this event, for a client that has none."""
        return progress_of(lookup.find_event(id, visitor(request)))


class StartView(PlayView):
    def post(self, request: Request, id: UUID) -> EventJson:
        """Open my event, after a countdown of three seconds."""
        hosting.start_event(lookup.find_hosted_event(id, caller(request)))
        return event_json(id, caller(request))


class EndView(PlayView):
    def post(self, request: Request, id: UUID) -> EventJson:
        """Close my event now. Games under way finish at their best positions."""
        hosting.end_event(lookup.find_hosted_event(id, caller(request)))
        return event_json(id, caller(request))


class ExtendView(PlayView):
    @extend_schema(request=MoreTime)
    @idempotent
    def post(self, request: Request, id: UUID) -> EventJson:
        """Add time to my event."""
        event = lookup.find_hosted_event(id, caller(request))
        hosting.add_time(event, **validated(MoreTime, request.data))
        return event_json(id, caller(request))


class CancelView(PlayView):
    def post(self, request: Request, id: UUID) -> EventJson:
        """Cancel my event. It then has no result."""
        hosting.cancel_event(lookup.find_hosted_event(id, caller(request)))
        return event_json(id, caller(request))


class EntrantsView(EventView):
    @extend_schema(parameters=[PagedById])
    def get(self, request: Request, id: UUID) -> PageJson[EntrantJson]:
        """Who has joined, latest first. The host also sees those who were removed."""
        viewer = visitor(request)
        shown = entrants.entrants_shown_to(lookup.find_event(id, viewer), viewer)
        query = query_of(request, PagedById)
        found, link = newest_first(request, shown.select_related("player"), query)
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
        return {"results": results, "next": link}


class EntrantView(PlayView):
    def delete(self, request: Request, id: UUID, player_id: int) -> None:
        """Remove an entrant from my event."""
        entrants.set_removed(lookup.find_hosted_event(id, caller(request)), player_id, True)

    def put(self, request: Request, id: UUID, player_id: int) -> None:
        """Undo a removal. Their games count again."""
        entrants.set_removed(lookup.find_hosted_event(id, caller(request)), player_id, False)

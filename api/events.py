"""Making, finding and joining events."""

from typing import Any, TypedDict
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from api.base.access import InGoodStanding, caller, visitor
from api.base.idempotency import idempotent
from api.base.lists import newest_first
from api.base.schema import shape
from api.base.views import ApiView, PlayView, validated
from api.forms.boards import MAX_LIMIT
from api.forms.events import Code, EditedEvent, Lock, NewEvent
from api.shapes.events import (
    SHOWN,
    EventJson,
    EventPreviewJson,
    event_json,
    events_json,
    preview_json,
)
from common.qr import qr_rows
from common.throttling import client_address
from events import editing, entrants, hosting, lookup
from events.models import Audience, Kind
from events.progress import ProgressJson, progress_of
from games.visibility import may_see
from players.groups import group_of


class EventView(PlayView):
    """Whoever may see an event reads it, with or without a token. It is too live to be cached."""

    def get_permissions(self) -> list[Any]:
        return [AllowAny() if self.request.method in ("GET", "HEAD") else InGoodStanding()]


class PagedByTime(serializers.Serializer[Any]):
    before = serializers.DateTimeField(required=False, help_text="From `next`.")
    limit = serializers.IntegerField(min_value=1, max_value=MAX_LIMIT, default=50)


class EventsQuery(PagedByTime):
    current = serializers.BooleanField(default=False, help_text="Only those that are not over.")
    kind = serializers.ChoiceField(Kind.values, required=False)
    group = serializers.UUIDField(required=False)


class EventListJson(TypedDict):
    results: list[EventJson]
    next: str | None


class CodePreviewJson(EventPreviewJson):
    """`id` is null unless I may already see the event."""

    id: UUID | None


class InvitationJson(TypedDict):
    """`qr` is the link as a QR code: a string for each row, with 1 for a dark square."""

    url: str
    code: str
    qr: list[str]


class EventsView(EventView):
    @extend_schema(
        operation_id="events_list", parameters=[EventsQuery], responses=shape(EventListJson)
    )
    def get(self, request: Request) -> Response:
        """My events, my groups' and the public ones, newest first."""
        query = validated(EventsQuery, request.query_params)
        events = lookup.listed_for(visitor(request))
        events = events.filter(**{name: query[name] for name in ("kind", "group") if name in query})
        if query["current"]:
            events = events.filter(
                Q(closes_at=None) | Q(closes_at__gt=timezone.now()), is_final=False
            )
        found, link = newest_first(request, events.select_related(*SHOWN), query, by="created_at")
        return Response(EventListJson(results=events_json(found, visitor(request)), next=link))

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
    @extend_schema(responses=shape(EventJson))
    def get(self, request: Request, id: UUID) -> Response:
        """An event that I may see."""
        event = lookup.find_event(id, visitor(request), *SHOWN)
        return Response(events_json([event], visitor(request))[0])

    @extend_schema(request=EditedEvent, responses=shape(EventJson))
    def put(self, request: Request, id: UUID) -> Response:
        """As its host, edit an event that has yet to start. Its code and entrants stay."""
        host, form = caller(request), validated(EditedEvent, request.data)
        event = lookup.find_hosted_event(id, host)
        editing.edit_hosted_event(host, client_address(request), event, **form)
        return Response(event_json(id, host))

    @extend_schema(request=Lock, responses=shape(EventJson))
    def patch(self, request: Request, id: UUID) -> Response:
        """As its host, lock or unlock entry."""
        event = lookup.find_hosted_event(id, caller(request))
        hosting.set_locked(event, validated(Lock, request.data)["locked"])
        return Response(event_json(id, caller(request)))


class PreviewView(ApiView):
    scope_to_write = "read"
    permission_classes = [AllowAny]

    @extend_schema(request=Code, responses=shape(CodePreviewJson))
    def post(self, request: Request) -> Response:
        """Which event a code is for. A POST, so that the code stays out of addresses and logs."""
        code = validated(Code, request.data)["code"]
        event = lookup.find_by_code(code, visitor(request), client_address(request))
        event_id = event.pk if may_see(event.pk, visitor(request)) else None
        return Response(CodePreviewJson(**preview_json(event, visitor(request)), id=event_id))


class JoinView(PlayView):
    @extend_schema(request=Code, responses=shape(EventJson))
    def post(self, request: Request) -> Response:
        """Enter the event that a code is for."""
        player, code = caller(request), validated(Code, request.data)["code"]
        event = lookup.find_by_code(code, player, client_address(request))
        entrants.join_event(player, event)
        return Response(event_json(event.pk, player))


class LeaveView(PlayView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, id: UUID) -> Response:
        """Withdraw. Once it has opened, my games finish at their best, and I stay on its board."""
        entrants.leave_event(caller(request), lookup.find_event(id, caller(request)))
        return Response(status=204)


class InvitationView(EventView):
    @extend_schema(responses=shape(InvitationJson))
    def get(self, request: Request, id: UUID) -> Response:
        """The link that joins an event, at the address by which I reach the league."""
        event = lookup.find_event(id, visitor(request))
        url = request.build_absolute_uri(f"/e#{event.code}")
        return Response(InvitationJson(url=url, code=event.code, qr=qr_rows(url)))


class ProgressView(EventView):
    @extend_schema(responses=shape(ProgressJson))
    def get(self, request: Request, id: UUID) -> Response:
        """What the socket sends for this event, for a client that has none."""
        return Response(progress_of(lookup.find_event(id, visitor(request))))

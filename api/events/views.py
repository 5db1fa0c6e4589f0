"""Making, finding, joining and hosting events."""

from datetime import datetime
from typing import TypedDict
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers

from api.base.idempotency import idempotent
from api.base.lists import PagedById, PagedByTime, PageJson, newest_first
from api.base.requests import Request, Valid, query_of, validated
from api.base.views import CodePreviewView, Created, PlayView, SpectatorView
from api.events.forms import Code, EditedEvent, Lock, MoreTime, NewEvent
from api.events.shapes import EventJson, EventPreviewJson, event_json, events_json, preview_json
from api.players import InvitationJson, invitation_json
from common.deleted import PlayerOrDeletedJson, player_or_deleted
from common.problems import NotFound
from events import editing, entrants, hosting, lookup
from events.models import Audience, Event, Kind
from events.progress import GameProgressJson, ProgressJson, progress_of
from events.races.racing import may_watch
from games.visibility import may_see
from players.groups import group_of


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


class EventsView(SpectatorView, PlayView):
    @extend_schema(operation_id="events_list")
    def get(self, request: Request, query: Valid[EventsQuery]) -> PageJson[EventJson]:
        """My events, my groups' and the public ones, newest first."""
        listed = lookup.listed_for(request.visitor, **query | {"limit": query["limit"] + 1})
        events = listed.select_related(*lookup.SHOWN)
        found, link = newest_first(request, events, query, by="created_at")
        return {"results": events_json(found, request.visitor), "next": link}

    @idempotent
    def post(self, request: Request, body: Valid[NewEvent]) -> Created[EventJson]:
        """Make an event, and be its host. To play in it, join it too."""
        host = request.caller
        if body.get("group"):
            body |= {"audience": Audience.GROUP, "group": group_of(host, body["group"])}
        event = hosting.host_event(host, request.address, **body)
        return Created(event_json(event.pk, host))


class OneEventView(SpectatorView, PlayView):
    def get(self, request: Request, id: UUID) -> EventJson:
        """An event that I may see."""
        try:
            event = lookup.find_event(id, request.visitor)
        except NotFound:
            entrants.require_not_removed(id, request.visitor)
            raise
        return events_json([event], request.visitor)[0]

    def put(self, request: Request, id: UUID, body: Valid[EditedEvent]) -> EventJson:
        """As its host, edit an event that has yet to start. Its code and entrants stay."""
        event = lookup.find_hosted_event(id, request.caller)
        editing.edit_hosted_event(request.caller, request.address, event, **body)
        return event_json(id, request.caller)

    @extend_schema(request=Lock)
    def patch(self, request: Request, id: UUID) -> EventJson:
        """As its host, lock or unlock entry."""
        event = lookup.find_hosted_event(id, request.caller)
        hosting.set_locked(event, validated(Lock, request.data)["locked"])
        return event_json(id, request.caller)


class PreviewView(CodePreviewView):
    def post(self, request: Request, body: Valid[Code]) -> CodePreviewJson:
        """Which event a code is for. A POST, so that the code stays out of addresses and logs."""
        event = lookup.find_by_code(body["code"], request.visitor, request.address)
        event_id = event.pk if may_see(event.pk, request.visitor) else None
        race = _watched_race_json(event) if may_watch(event, request.visitor) else None
        return CodePreviewJson(**preview_json(event, request.visitor), id=event_id, race=race)


def _watched_race_json(race: Event) -> WatchedRaceJson:
    rematch = race.rematch
    return {
        "ruleset": race.rulesets[0],
        "par": race.rounds.values_list("deal__par", flat=True).first(),
        "progress": progress_of(race)["progress"],
        "rematch_code": rematch.code if rematch and not rematch.is_cancelled else None,
    }


class JoinView(PlayView):
    def post(self, request: Request, body: Valid[Code]) -> EventJson:
        """Enter the event that a code is for."""
        event = lookup.find_by_code(body["code"], request.caller, request.address)
        entrants.join_event(request.caller, event)
        return event_json(event.pk, request.caller)


class LeaveView(PlayView):
    def post(self, request: Request, id: UUID) -> None:
        """Withdraw. Once it has opened, my games finish at their best, and I stay on its board."""
        entrants.leave_event(request.caller, lookup.find_event(id, request.caller))


class InvitationView(SpectatorView):
    def get(self, request: Request, id: UUID) -> InvitationJson:
        """The link that joins an event, at the address by which I reach the league."""
        code = lookup.find_event(id, request.visitor).code
        return invitation_json(request, f"/e#{code}", code)


class ProgressView(SpectatorView):
    def get(self, request: Request, id: UUID) -> ProgressJson:
        """What the socket sends for this event, for a client that has none."""
        return progress_of(lookup.find_event(id, request.visitor))


class StartView(PlayView):
    def post(self, request: Request, id: UUID) -> EventJson:
        """Open my event, after a countdown of three seconds."""
        hosting.start_event(lookup.find_hosted_event(id, request.caller))
        return event_json(id, request.caller)


class EndView(PlayView):
    def post(self, request: Request, id: UUID) -> EventJson:
        """Close my event now. Games under way finish at their best positions."""
        hosting.end_event(lookup.find_hosted_event(id, request.caller))
        return event_json(id, request.caller)


class ExtendView(PlayView):
    @extend_schema(request=MoreTime)
    @idempotent
    def post(self, request: Request, id: UUID) -> EventJson:
        """Add time to my event."""
        event = lookup.find_hosted_event(id, request.caller)
        hosting.add_time(event, **validated(MoreTime, request.data))
        return event_json(id, request.caller)


class CancelView(PlayView):
    def post(self, request: Request, id: UUID) -> EventJson:
        """Cancel my event. It then has no result."""
        hosting.cancel_event(lookup.find_hosted_event(id, request.caller))
        return event_json(id, request.caller)


class EntrantsView(SpectatorView):
    @extend_schema(parameters=[PagedById])
    def get(self, request: Request, id: UUID) -> PageJson[EntrantJson]:
        """Who has joined, latest first. The host also sees those who were removed."""
        viewer = request.visitor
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
        entrants.set_removed(lookup.find_hosted_event(id, request.caller), player_id, True)

    def put(self, request: Request, id: UUID, player_id: int) -> None:
        """Undo a removal. Their games count again."""
        entrants.set_removed(lookup.find_hosted_event(id, request.caller), player_id, False)

"""Finding the events that a viewer may see."""

from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from common import throttling
from common.names import plain_code
from common.problems import Conflict, Forbidden, NotFound
from events.models import Audience, Entrant, Event
from games.visibility import may_see
from players.models import Player


def find_event(event_id: UUID, viewer: Player | None, *related: str) -> Event:
    if not (
        event := Event.objects.visible_to(viewer)
        .select_related("tally", *related)
        .filter(pk=event_id)
        .first()
    ):
        raise NotFound("event")
    return event


def find_hosted_event(event_id: UUID, player: Player) -> Event:
    event = find_event(event_id, player)
    if event.host_id != player.pk:
        raise Forbidden("not_host", "Only the event's host can do that.")
    require_not_final(event)
    return event


def require_not_final(event: Event) -> None:
    """A cancelled event has no result to change."""
    if event.is_final and not event.is_cancelled:
        raise Conflict("event_final", "This event is final. Only staff can change its result.")


def find_by_code(typed: str, viewer: Player | None, address: str) -> Event:
    with throttling.counting_wrong_code(address, viewer):
        event = Event.objects.filter(code=plain_code(typed)).first()
        if not event or (event.audience == Audience.GROUP and not may_see(event.pk, viewer)):
            raise NotFound("event. Check the code; a group's event is for its members only")
    return event


def events_of(player: Player) -> QuerySet[Any]:
    """The ids of those that they host or have entered."""
    return player.events_hosted.values("pk").union(player.entrants.values("event"))


def listed_for(viewer: Player | None) -> QuerySet[Event]:
    """`visible_to`, narrowed first by index, so that it does not test every event there is."""
    candidates: QuerySet[Any] = Event.objects.filter(audience=Audience.PUBLIC).values("pk")
    if viewer:
        in_groups = Event.objects.filter(group__memberships__player=viewer).values("pk")
        mine = viewer.events_hosted.values("pk"), viewer.entrants.values("event")
        candidates = candidates.union(in_groups, *mine)
    return Event.objects.visible_to(viewer).filter(pk__in=candidates)


def played_by(player: Player, viewer: Player | None) -> QuerySet[Entrant]:
    """Their places in those closed events that the viewer may see."""
    return player.entrants.select_related("event__tally").filter(
        Exists(Event.objects.visible_to(viewer).filter(pk=OuterRef("event"))),
        total__isnull=False,
        event__closes_at__lte=timezone.now(),
        event__is_cancelled=False,
    )

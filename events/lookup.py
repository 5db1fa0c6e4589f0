"""Finding the events that a viewer may see."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from common import throttling
from common.db.prepared import Prepared
from common.db.unions import among
from common.names import plain_code
from common.problems import Conflict, Forbidden, NotFound, or_not_found
from events.models import NEVER_MOVED, Audience, Entrant, Event, Kind
from games.visibility import may_see
from players.models import Player

SHOWN = ("host", "group", "tally")  # for `select_related`


def find_event(event_id: UUID, viewer: Player | None) -> Event:
    return or_not_found(_visible.first(event_id, viewer.pk if viewer else None), "event")


@Prepared
def _visible(event_id: UUID, viewer_id: int | None) -> QuerySet[Event]:
    return Event.objects.visible_to(viewer_id).select_related(*SHOWN).filter(pk=event_id)


def find_hosted_event(event_id: UUID, player: Player) -> Event:
    event = find_event(event_id, player)
    if event.host_id != player.pk:
        raise Forbidden("not_host", "Only the event's host can do that.")
    require_not_final(event)
    return event


def require_not_final(event: Event) -> None:
    """A cancelled event passes, since it has no result to protect."""
    if event.is_final and not event.is_cancelled:
        raise Conflict("event_final", "This event is final. Only staff can change its result.")


def find_by_code(typed: str, viewer: Player | None, address: str) -> Event:
    with throttling.counting_wrong_code(address, viewer):
        event = _with_code.first(plain_code(typed))
        if not event or (event.audience == Audience.GROUP and not may_see(event.pk, viewer)):
            raise NotFound("event. Check the code; a group's event is for its members only")
    return event


@Prepared
def _with_code(code: str) -> QuerySet[Event]:
    return Event.objects.filter(code=code)


def events_of(player: Player) -> QuerySet[Any]:
    """The ids of those that they host or have entered."""
    return player.events_hosted.values("pk").union(player.entrants.values("event"))


def listed_for(
    viewer: Player | None,
    limit: int,
    *,
    before: datetime | None = None,
    kind: str | None = None,
    group: UUID | None = None,
    current: bool = False,
) -> QuerySet[Event]:
    """Events that they may see, among which are the newest `limit`. No history is sorted."""
    events = Event.objects.visible_to(viewer)
    if kind:
        events = events.filter(kind=kind)
    if group:
        events = events.filter(group=group)
    if current:
        not_over = Q(closes_at=None) | Q(closes_at__gt=timezone.now())
        return events.filter(pk__in=Event.objects.filter(not_over, is_final=False))

    def newest(rows: QuerySet[Any], time: str = "created_at", event: str = "pk") -> QuerySet[Any]:
        older = rows.filter(**{f"{time}__lt": before}) if before else rows
        return older.order_by(f"-{time}").values(event)[:limit]

    mine = set(viewer.memberships.values_list("group", flat=True)) if viewer else set()
    if group:  # outside it, they see only what they host
        theirs = Event.objects.filter(group=group) if group in mine else events.filter(host=viewer)
        return among(events, [newest(theirs)])
    lists = []
    if kind != Kind.RACE:  # which is never public, nor a group's
        lists.append(newest(Event.objects.filter(audience=Audience.PUBLIC)))
        lists += [newest(Event.objects.filter(group=each)) for each in mine]
    if viewer:
        seen = Exists(Event.objects.visible_to(viewer).filter(pk=OuterRef("event")))
        for each in [kind] if kind else Kind.values:
            lists.append(newest(viewer.events_hosted.filter(kind=each)))
            entered = viewer.entrants.filter(seen, event_kind=each)
            lists.append(newest(entered, "event_created_at", "event"))
    return among(events, lists)


def played_by(player: Player, viewer: Player | None) -> QuerySet[Entrant]:
    """Their places in those closed events that the viewer may see, where they have a result."""
    return player.entrants.select_related("event__tally").filter(
        Exists(Event.objects.visible_to(viewer).filter(pk=OuterRef("event"))),
        total__lt=NEVER_MOVED,
        event__closes_at__lte=timezone.now(),
        event__is_cancelled=False,
    )

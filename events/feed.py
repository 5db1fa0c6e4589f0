"""Events in the league's feed, for those who may see them."""

from collections.abc import Sequence
from uuid import UUID

from events.lookup import visible_to
from events.models import Event
from leaderboards.boards.events import event_board
from leaderboards.boards.seasons import podium
from league import feed
from league.feed import Data
from league.models import FeedEntry, FeedType
from players.models import Player


def record_opening(event: Event) -> None:
    """Once. The caller holds the ledger's lock."""
    if Event.objects.filter(pk=event.pk, is_announced=False).update(is_announced=True):
        feed.record([(FeedType.EVENT_OPENED, {"event": str(event.pk)})])


def record_end(event: Event) -> None:
    """The caller holds the ledger's lock."""
    record_opening(event)
    feed.record([(FeedType.EVENT_ENDED, {"event": str(event.pk)})])


def describe_events(entries: Sequence[FeedEntry], reader: Player | None) -> dict[int, Data]:
    ids = {entry: UUID(entry.about["event"]) for entry in entries}
    events = visible_to(reader).select_related("tally").in_bulk(ids.values())
    return {
        entry.pk: _describe(events[pk], entry.type) for entry, pk in ids.items() if pk in events
    }


def _describe(event: Event, kind: str) -> Data:
    top = podium(event_board(event)) if kind == FeedType.EVENT_ENDED else None
    leaders = top["podium"] if top else []
    return {
        "event": event.pk,
        "name": event.name,
        "kind": event.kind,
        "opens_at": event.opens_at,
        "closes_at": event.closes_at,
        "cancelled": event.is_cancelled,
        "entrants": event.tally.players,
        "podium": [
            {name: row[name] for name in ("rank", "player", "over_par", "bot", "house")}
            for row in leaders
            if row["moved"]
        ],
        "podium_more": top["podium_more"] if top and leaders and leaders[-1]["moved"] else 0,
    }

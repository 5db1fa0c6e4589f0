"""Recording an event's opening and end in the league's feed."""

from events.models import Event
from league import feed
from league.models import FeedType


def record_opening(event: Event) -> None:
    """Once. The caller holds the ledger's lock."""
    if Event.objects.filter(pk=event.pk, is_announced=False).update(is_announced=True):
        feed.record([(FeedType.EVENT_OPENED, {"event": str(event.pk)})])


def record_end(event: Event) -> None:
    """The caller holds the ledger's lock."""
    record_opening(event)
    feed.record([(FeedType.EVENT_ENDED, {"event": str(event.pk)})])

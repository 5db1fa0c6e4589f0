from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from common.notices import notify
from events.models import Event, EventTally
from leaderboards.models import new_revision


@contextmanager
def locked_event(event_id: UUID) -> Iterator[Event]:
    """The event as it is now, for one writer at a time. Its watchers hear of the change.

    Take it after the ledger's lock and the player's.
    """
    with transaction.atomic():
        EventTally.objects.filter(event=event_id).update(revision=new_revision())
        event = Event.objects.select_related("tally").get(pk=event_id)
        yield event
        notify(event.topic)

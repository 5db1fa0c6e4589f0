from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from common.db.sql import run_sql
from common.notices import notify
from events.models import Event, read_event
from leaderboards.models import new_revision

_REVISE = "UPDATE events_eventtally SET revision = %(revision)s WHERE event_id = %(event)s"


@contextmanager
def locked_event(event_id: UUID) -> Iterator[Event]:
    """The event as it is now, for one writer at a time. Its watchers hear of the change.

    Take it after the ledger's lock and the player's.
    """
    with transaction.atomic():
        run_sql(_REVISE, event=event_id, revision=new_revision())
        event = read_event(event_id)
        yield event
        notify(event.topic)

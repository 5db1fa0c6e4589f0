from uuid import UUID

from django.db.models import QuerySet

from common.db.prepared import Prepared
from events.models import Event
from players.models import Player


def may_see(event_id: UUID | None, viewer: Player | None) -> bool:
    """Whether they may see an event and its opened rounds. A daily has no event, and is public."""
    return event_id is None or bool(_if_visible(event_id, viewer.pk if viewer else None))


@Prepared
def _if_visible(event_id: UUID, viewer_id: int | None) -> QuerySet[Event, tuple[UUID]]:
    return Event.objects.visible_to(viewer_id).filter(pk=event_id).values_list("pk")

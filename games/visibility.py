from uuid import UUID

from events.models import Event
from players.models import Player


def may_see(event_id: UUID | None, viewer: Player | None) -> bool:
    """Whether they may see an event and its opened rounds. A daily has no event, and is public."""
    return event_id is None or Event.objects.visible_to(viewer).filter(pk=event_id).exists()

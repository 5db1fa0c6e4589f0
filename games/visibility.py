"""The one rule for who may see a challenge, and so its board, results, solution and export."""

from collections.abc import Callable
from uuid import UUID

from players.models import Player

# Each is asked whether a viewer may see the rounds of an event. The events app adds its own.
EVENT_RULES: list[Callable[[UUID, Player | None], bool]] = []


def may_see(event_id: UUID | None, viewer: Player | None) -> bool:
    """Given the `event_id` of a challenge that has opened. A daily is for everyone."""
    return event_id is None or any(allows(event_id, viewer) for allows in EVENT_RULES)

"""The kinds of notification that a player can switch on, and what words each."""

from collections.abc import Callable

from notifications.models import Subscription
from notifications.push import duels, matches, messages

# Given what it is about, and for whom. None if there is no longer anything to tell them.
KINDS: dict[str, Callable[[str, Subscription], messages.Message | None]] = {
    "reminder": messages.reminder,
    "event": messages.event_starting,
    "duel": duels.duel_answered,
    "match": matches.match_decided,
    "promotion": matches.promoted,
}

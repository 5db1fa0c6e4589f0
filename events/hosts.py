"""Who hosts an event once its host cannot. A public event has none: staff run it in the admin."""

from events.hosting import cancel_unopened
from events.locks import changing
from events.models import Audience, Event
from players.models import Player


def is_in_good_standing(player: Player) -> bool:
    """Nobody else is named as a host, or inherits an event."""
    return player.is_listed and not player.has_left


def pass_on(event: Event) -> None:
    """Inside `changing`. To the earliest other entrant who is still there.

    With none, an event that only a host could start is cancelled.
    """
    heirs = event.entrants.filter(
        is_removed=False,
        has_left=False,
        player__is_house=False,
        player__is_hidden=False,
        player__is_banned=False,
        player__left_at=None,
    ).exclude(player=event.host_id)
    is_public = event.audience == Audience.PUBLIC
    heir = None if is_public else heirs.order_by("id").values_list("player", flat=True).first()
    Event.objects.filter(pk=event.pk).update(host=heir)
    if not (heir or is_public or event.opens_at or event.starts_when_ready or event.is_final):
        cancel_unopened(event)


def give_up_events(player: Player) -> None:
    """When they are hidden or shut out. Under the ledger's lock and the player's."""
    unfinished = player.events_hosted.filter(is_final=False).order_by("pk")
    for event_id in unfinished.values_list("pk", flat=True):
        with changing(event_id) as event:
            pass_on(event)

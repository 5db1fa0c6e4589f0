"""Who hosts an event once its host cannot. A public event has none: staff run it in the admin."""

from django.db.models import QuerySet

from events.hosting import cancel_unopened
from events.models import Audience, Event
from leaderboards.ranking.locks import locked_event
from players.groups import owner_id
from players.models import Player


def pass_on(event: Event) -> None:
    """Inside `locked_event`. With no heir, an event that only a host could start is cancelled."""
    is_public = event.audience == Audience.PUBLIC
    heir = None if is_public else _heir_of(event)
    Event.objects.filter(pk=event.pk).update(host=heir)
    if not (heir or is_public or event.opens_at or event.starts_when_ready or event.is_final):
        cancel_unopened(event)


def _heir_of(event: Event) -> Player | None:
    """The earliest other entrant who is still there, or else the owner of its group."""
    able = Player.objects.filter(is_hidden=False, is_banned=False, left_at=None)
    able = able.exclude(pk__in=[event.host_id])
    entrants = able.filter(
        entrants__event=event, entrants__is_removed=False, entrants__has_left=False
    )
    heir = entrants.order_by("entrants__id").first()
    if heir or not event.group:
        return heir
    return able.filter(pk__in=[owner_id(event.group)]).first()


def give_up_events(player: Player) -> None:
    """When they are hidden or shut out. Under the ledger's lock and the player's."""
    pass_on_each(player.events_hosted.filter(is_final=False).order_by("pk"))


def pass_on_each(events: QuerySet[Event]) -> None:
    for event_id in events.values_list("pk", flat=True):
        with locked_event(event_id) as event:
            pass_on(event)

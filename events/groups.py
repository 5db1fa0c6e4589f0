"""A group's events are for its members, so whoever goes from the group goes from those too."""

from django.db import transaction
from django.db.models import QuerySet

from common.problems import or_not_found
from events.entrants import leave_event, set_removed
from events.hosts import pass_on
from events.lookup import events_of
from events.models import Event
from leaderboards.ranking.locks import locked_event
from players import groups
from players.locks import lock_player
from players.models import Group, Player


@transaction.atomic
def leave_group(player: Player, group: Group) -> None:
    lock_player(player)
    group_id = group.pk  # the group goes with its last member, and then its events stay theirs
    groups.leave_group(player, group)
    _withdraw(player, Event.objects.filter(group=group_id))


@transaction.atomic
def remove_member(owner: Player, group: Group, member_id: int) -> None:
    member = or_not_found(Player.objects.filter(pk=member_id).first(), "member")
    lock_player(member)
    groups.remove_member(owner, group, member_id)
    _withdraw(member, group.events.all())


def _withdraw(player: Player, events: QuerySet[Event]) -> None:
    """A final result stands. Games are kept, so that the host can let a returning member back."""
    for each in events.filter(pk__in=events_of(player), is_final=False).order_by("pk"):
        with locked_event(each.pk) as event:
            if event.is_final:
                continue
            if not event.has_opened:
                leave_event(player, event)
            elif event.entrants.filter(player=player).exists():
                set_removed(event, player.pk, True)
            if event.host_id == player.pk:
                pass_on(event)

"""Deleting an account, with all of its games."""

from django.db import transaction

from accounts.changes import change_player
from common.problems import Conflict
from players.groups import leave_group
from players.models import Group, Player


@transaction.atomic
def delete_player(player: Player) -> None:
    change_player(player, is_hidden=True)
    for group in Group.objects.filter(memberships__player=player).order_by("id"):
        leave_group(player, group)
    player.delete()


def close_account(player: Player) -> None:
    if player.is_staff:
        raise Conflict("staff_account", "A staff account is closed by the league's administrator.")
    delete_player(player)

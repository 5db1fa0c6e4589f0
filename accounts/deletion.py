"""Deleting an account, with all of its games."""

from accounts.changes import change_player
from common.problems import Conflict
from events.entrants import hand_over_events
from leaderboards.ranking import ledger
from players.groups import leave_group
from players.locks import lock_player
from players.models import Group, Player
from players.registration import block_name


@ledger.exclusive()
def delete_player(player: Player) -> None:
    lock_player(player)
    if not player.is_listed and not player.is_guest:
        block_name(player.name)  # or deleting the account would undo a moderator's work
    change_player(player, is_hidden=True)
    for group in Group.objects.filter(memberships__player=player).order_by("id"):
        leave_group(player, group)
    hand_over_events(player)
    # The clock may be finishing one of their games, and its result has to go too.
    list(player.attempts.select_for_update().filter(finished=False).values("pk"))
    player.delete()


def close_account(player: Player) -> None:
    if player.is_staff:
        raise Conflict("staff_account", "A staff account is closed by the league's administrator.")
    delete_player(player)

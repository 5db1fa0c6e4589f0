"""Deleting an account, with all of its games."""

from accounts.history import begin_deletion
from common.problems import Conflict, Forbidden
from leaderboards.ranking import ledger
from matches.duels.models import Duel
from players.groups import leave_group
from players.identities import remove_identity
from players.locks import lock_player
from players.models import Group, Player
from players.registration import block_name


@ledger.exclusive()
def delete_player(player: Player) -> None:
    """The account is closed at once. A long history takes a worker some seconds more."""
    lock_player(player)
    if not (player.is_listed or player.is_on_roster):  # only staff delete a roster member
        block_name(player.name)  # or deleting the account would undo a moderator's work
    for identity in player.identities.all():
        remove_identity(identity)
    was_listed, player.is_hidden, player.is_on_roster = player.is_listed, True, False
    player.set_unusable_password()
    player.save(update_fields=["is_hidden", "is_on_roster", "password"])
    player.tokens.all().delete()
    player.codes.all().delete()
    for group in Group.objects.filter(memberships__player=player).order_by("id"):
        leave_group(player, group)
    Duel.objects.open_for(player).reconsider()
    begin_deletion(player, keeps_places=was_listed)


def close_account(player: Player) -> None:
    if player.is_staff:
        raise Conflict("staff_account", "A staff account is closed by the league's administrator.")
    if player.is_on_roster:
        raise Forbidden("roster_member", "Only the league's staff can delete a roster member.")
    delete_player(player)

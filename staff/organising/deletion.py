"""Deleting a roster member, who cannot do that for themselves."""

from accounts.deletion import delete_player
from common.language import translate_lazy as _
from common.problems import Conflict
from leaderboards.ranking import ledger
from players.models import Player
from staff import log
from staff.models import Category


def can_delete(player: Player) -> bool:
    return player.is_on_roster and not player.is_staff


def require_deletable(player: Player) -> None:
    if not can_delete(player):
        raise Conflict(
            "not_on_roster", _("Only a roster member who is not on the staff is deleted here.")
        )


@ledger.exclusive()
def delete_member(player: Player, by: Player, reason: str) -> None:
    require_deletable(player)
    summary = _("Deleted: player {number}", number=player.pk)
    log.record(by, Category.PLAYER, summary, reason=reason, subject_id=player.pk)
    delete_player(player)

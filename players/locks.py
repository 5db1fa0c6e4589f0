from common.problems import Unauthorized
from players.models import Player


def lock_player(player: Player) -> None:
    """Make one player's requests take turns, until the transaction ends.

    Take it after the ledger's lock, and before that of a group or a game.
    """
    if not Player.objects.select_for_update(no_key=True).filter(pk=player.pk).exists():
        raise Unauthorized("invalid_token", "This account has been deleted.")

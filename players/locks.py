from django.db import connection

from common.db.sql import run_sql
from common.problems import Unauthorized
from players.models import Player

_FIND = "SELECT 1 FROM players_player WHERE id = %(id)s"
_LOCK = f"{_FIND} FOR NO KEY UPDATE"


def lock_player(player: Player) -> None:
    """Make one player's requests take turns, until the transaction ends.

    Take it after the ledger's lock, and before that of a group or a game.
    """
    if not run_sql(
        _LOCK if connection.features.has_select_for_no_key_update else _FIND, id=player.pk
    ):
        raise Unauthorized("invalid_token", "This account has been deleted.")

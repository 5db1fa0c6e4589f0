from django.db import connection

from common.db.sql import run_sql
from common.problems import Unauthorized
from players.models import Player

_FIND = "SELECT 1 FROM players_player WHERE id = %(player_id)s"
# It changes no value, but gives the row a new `xmin`, which `_LOCK_IF_UNCHANGED` looks for.
_LOCK = "UPDATE players_player SET is_bot = is_bot WHERE id = %(player_id)s RETURNING 1"
# After a wait, Postgres tests the newest row against the one that the statement first saw.
_LOCK_IF_UNCHANGED = f"""
    {_FIND} AND xmin = (SELECT xmin FROM players_player WHERE id = %(player_id)s)
    FOR NO KEY UPDATE
"""


def lock_player(player: Player) -> None:
    """Make one player's requests take turns, until the transaction ends.

    Take it after the ledger's lock, and before that of a group or a game.
    """
    if not run_sql(_LOCK if connection.vendor == "postgresql" else _FIND, player_id=player.pk):
        raise Unauthorized("invalid_token", "This account has been deleted.")


def lock_within_statement() -> str:
    """A SELECT that locks `%(player_id)s`, so that a single statement needs no transaction.

    A statement cannot see what is committed after it began. So this finds no row if `lock_player`
    has been held since then, and the caller must start again with that.
    """
    return _LOCK_IF_UNCHANGED if connection.vendor == "postgresql" else _FIND

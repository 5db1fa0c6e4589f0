from django.db import connection

from common.db.sql import run_sql
from common.problems import Unauthorized
from players.models import Player

_FIND = "SELECT 1 FROM players_player WHERE id = %(player_id)s"
# An UPDATE and not FOR UPDATE, because it must change `xmin`, Postgres's version of the row.
_LOCK = "UPDATE players_player SET is_bot = is_bot WHERE id = %(player_id)s RETURNING 1"
# The subquery reads the version as of the statement's start, and the lock reads the latest.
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
    """SQL that locks `%(player_id)s` inside a larger statement, which then needs no transaction.

    If that statement had to wait for `lock_player`, it cannot see what the holder wrote. This SQL
    then finds no row, so that the statement can do nothing and its caller use `lock_player`.
    """
    return _LOCK_IF_UNCHANGED if connection.vendor == "postgresql" else _FIND

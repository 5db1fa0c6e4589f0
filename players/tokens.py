import hashlib
import secrets
from contextlib import suppress

from django.db import OperationalError

from common.db.sql import Columns, run_sql
from league.settings import local_date
from players.models import Player, Scope, Token

MAX_TOKENS = 100

_TOKEN = Columns(Token, "t", "player scope")
_PLAYER = Columns(
    Player,
    "p",
    "name is_guest is_bot is_hidden is_banned is_on_roster joined_at left_at last_seen_on",
)
_TOKEN_AND_PLAYER = f"""
    SELECT {_TOKEN}, {_PLAYER}
    FROM players_token t JOIN players_player p ON p.id = t.player_id WHERE t.digest = %(digest)s
"""


def issue_token(
    player: Player, label: str = "", scope: str = Scope.ALL, *, proves_owner: bool = False
) -> tuple[Token, str]:
    """The stored token and its secret, which can be shown only now."""
    secret = "pl_" + secrets.token_urlsafe(32)
    token = Token.objects.create(
        player=player, digest=digest_of(secret), label=label, scope=scope, proves_owner=proves_owner
    )
    # Unlabelled tokens come from signing in. They make way first, oldest first.
    surplus = player.tokens.exclude(pk=token.pk).order_by("-label", "-id")[MAX_TOKENS - 1 :]
    Token.objects.filter(pk__in=surplus.values("pk")).delete()
    return token, secret


def find_token(secret: str) -> Token | None:
    if not (rows := run_sql(_TOKEN_AND_PLAYER, digest=digest_of(secret))):
        return None
    row = iter(rows[0])
    token = _TOKEN.take(row)
    token.player = _PLAYER.take(row)
    if token.player.last_seen_on < (today := local_date()):
        with suppress(OperationalError):  # on a full disk, reads go on
            Player.objects.filter(pk=token.player_id).update(last_seen_on=today)
    return token


def digest_of(secret: str) -> str:
    # The secret is long and random, so a fast hash is enough.
    return hashlib.sha256(secret.encode()).hexdigest()

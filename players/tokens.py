import hashlib
import secrets
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from common.db.prepared import Prepared
from common.db.sql import insert
from common.problems import Forbidden
from league.settings import local_date
from players.models import Player, Scope, Token

MAX_TOKENS = 100
RECENT = timedelta(minutes=10)


def issue_token(
    player: Player, label: str = "", scope: str = Scope.ALL, *, proves_owner: bool = False
) -> tuple[Token, str]:
    """The stored token and its secret, which can be shown only now."""
    secret = "pl_" + secrets.token_urlsafe(32)
    token = Token(
        player=player, digest=digest_of(secret), label=label, scope=scope, proves_owner=proves_owner
    )
    insert(token)
    if surplus := _surplus(player.pk, token.pk):
        Token.objects.filter(pk__in=[each.pk for each in surplus]).delete()
    return token, secret


@Prepared
def _surplus(player_id: int, newest_id: int) -> QuerySet[Token]:
    """Unlabelled tokens come from signing in. They make way first, oldest first."""
    others = Token.objects.filter(player=player_id).exclude(pk=newest_id)
    return others.order_by("-label", "-id")[MAX_TOKENS - 1 :]


@Prepared
def _with_digest(digest: str) -> QuerySet[Token]:
    flags = ("is_guest", "is_bot", "is_hidden", "is_banned", "is_on_roster")
    usual = (f"player__{name}" for name in ("name", *flags, "joined_at", "left_at", "last_seen_on"))
    return Token.objects.filter(digest=digest).select_related("player").only("scope", *usual)


def find_token(secret: str) -> Token | None:
    if not (token := _with_digest.first(digest_of(secret))):
        return None
    if token.player.last_seen_on < (today := local_date()):
        with suppress(OperationalError):  # on a full disk, reads go on
            Player.objects.filter(pk=token.player_id).update(last_seen_on=today)
    return token


def is_recent_sign_in(token: Token) -> bool:
    return token.proves_owner and token.created_at > timezone.now() - RECENT


def require_recent_sign_in(token: Token) -> None:
    """For a change to the ways in, which whoever finds a browser signed in must not make."""
    if not is_recent_sign_in(token):
        detail = (
            "This needs a sign-in of the last ten minutes: by the password, if the account has "
            "one, and never by a second device's code."
        )
        raise Forbidden("sign_in_again", detail)


def digest_of(secret: str) -> str:
    # The secret is long and random, so a fast hash is enough.
    return hashlib.sha256(secret.encode()).hexdigest()

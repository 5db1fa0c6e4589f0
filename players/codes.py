"""Codes that sign a player in, so that nobody loses an account."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from common import throttling
from common.codes import in_fours, random_code
from common.problems import Problem, Unauthorized
from players.locks import lock_player
from players.models import CodeKind, Player, SignInCode
from players.names import plain_code
from players.registration import hash_password, refuse_banned
from players.tokens import digest_of


class _Rules(NamedTuple):
    length: int
    lasts: timedelta | None  # None for a card, which also works any number of times
    page: str  # of the web client
    sets_password: bool


# The longer a code lasts, the longer someone with a copy of the database has to search for it.
_RULES: dict[str, _Rules] = {
    CodeKind.DEVICE: _Rules(12, timedelta(minutes=10), "/signin", sets_password=False),
    CodeKind.ROSTER: _Rules(16, None, "/signin", sets_password=False),
    CodeKind.RESET: _Rules(20, timedelta(days=3), "/recover", sets_password=True),
    CodeKind.RECOVERY: _Rules(20, timedelta(days=5 * 365), "/recover", sets_password=True),
}


class IssuedCode(NamedTuple):
    code: str
    path: str  # after the #, so that it stays out of logs
    expires_at: datetime | None


def issue_code(player: Player, kind: str) -> IssuedCode:
    return issue_codes([player], kind)[0]


def issue_codes(players: Sequence[Player], kind: str) -> list[IssuedCode]:
    """Each replaces its player's last of that kind, and can be shown only now."""
    rules = _RULES[kind]
    codes = [random_code(rules.length) for _ in players]
    expires_at = timezone.now() + rules.lasts if rules.lasts else None
    SignInCode.objects.bulk_create(
        (
            SignInCode(player=player, kind=kind, digest=digest_of(code), expires_at=expires_at)
            for player, code in zip(players, codes, strict=True)
        ),
        update_conflicts=True,
        unique_fields=["player", "kind"],
        update_fields=["digest", "expires_at"],
    )
    return [IssuedCode(in_fours(code), f"{rules.page}#{code}", expires_at) for code in codes]


def redeem_code(typed: str, address: str, new_password: str | None = None) -> Player:
    """A refusal leaves the code unused. A new password signs the player out everywhere else."""
    valid = SignInCode.objects.filter(digest=digest_of(plain_code(typed))).exclude(
        expires_at__lte=timezone.now()
    )
    with throttling.counting_wrong_code(address, is_long=True):
        if not (code := valid.select_related("player").first()):
            raise _wrong_code()
    player = code.player
    refuse_banned(player)
    if new_password and not _RULES[code.kind].sets_password:
        raise Problem("invalid_request", "Only a recovery code or a reset link sets a password.")
    # A guest takes a password together with a name, on their account page.
    hashed = hash_password(new_password) if new_password and not player.is_guest else None
    with transaction.atomic():
        lock_player(player)
        if not valid.exists():  # used or replaced meanwhile
            raise _wrong_code()
        if code.expires_at:
            valid.delete()
        if hashed:
            Player.objects.filter(pk=player.pk).update(password=hashed)
        if hashed or code.kind == CodeKind.RESET:
            player.sign_out_everywhere()
    return player


def _wrong_code() -> Unauthorized:
    return Unauthorized("wrong_code", "This code is wrong, has expired, or has been used.")

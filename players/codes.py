"""Codes that sign a player in, so that nobody loses an account."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from common import throttling
from common.codes import in_fours, random_code
from common.language import translate as _
from common.names import plain_code
from common.problems import Problem, Unauthorized
from players.locks import lock_player
from players.models import CodeKind, Player, SignInCode, Token
from players.registration import hash_password, refuse_inactive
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


def recovery_code_until(player: Player) -> datetime | None:
    """None unless they have one."""
    valid = player.codes.filter(kind=CodeKind.RECOVERY, expires_at__gt=timezone.now())
    return valid.values_list("expires_at", flat=True).first()


def sign_out_others(token: Token) -> IssuedCode | None:
    """A new recovery code, if this cancels the last."""
    had_recovery_code = bool(recovery_code_until(token.player))
    token.player.sign_out_everywhere(but=token)
    return issue_code(token.player, CodeKind.RECOVERY) if had_recovery_code else None


def find_code(typed: str, address: str) -> SignInCode:
    valid = SignInCode.objects.filter(digest=digest_of(plain_code(typed))).exclude(
        expires_at__lte=timezone.now()
    )
    with throttling.counting_wrong_code(address, is_long=True):
        if not (code := valid.select_related("player").first()):
            raise _wrong_code()
    refuse_inactive(code.player)
    return code


def redeem_code(code: SignInCode, new_password: str | None = None) -> IssuedCode | None:
    """A new recovery code, if this spends or cancels the player's last.

    A refusal leaves the code unused. A new password signs the player out everywhere else.
    """
    player, hashed = code.player, _password_to_set(code, new_password)
    with transaction.atomic():
        lock_player(player)
        unused = player.codes.filter(digest=code.digest)
        if not unused.exists():  # used or replaced meanwhile
            raise _wrong_code()
        ends_recovery_code = _RULES[code.kind].sets_password and recovery_code_until(player)
        if code.expires_at:
            unused.delete()
        if hashed:
            Player.objects.filter(pk=player.pk).update(password=hashed)
        if code.kind == CodeKind.RESET:
            player.unlink_added_identities()
        if hashed or code.kind == CodeKind.RESET:
            player.sign_out_everywhere()
        return issue_code(player, CodeKind.RECOVERY) if ends_recovery_code else None


def _password_to_set(code: SignInCode, password: str | None) -> str | None:
    if not _RULES[code.kind].sets_password or code.player.is_guest:
        if password:
            detail = _(
                "This code sets no password: only an account's recovery code or reset link does."
            )
            raise Problem("sets_no_password", detail)
        return None
    if not password:  # they would be signed in, and still unable to choose one
        raise Problem(
            "password_required", _("This code sets a new password. Send new_password too.")
        )
    return hash_password(password)


def _wrong_code() -> Unauthorized:
    return Unauthorized("wrong_code", _("This code is wrong, has expired, or has been used."))

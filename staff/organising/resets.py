"""Reset links. Whoever makes one could use it, so it must not lead them to a role."""

from django.db import transaction
from django_stubs_ext import StrOrPromise

from common.language import translate_lazy as _
from common.problems import Forbidden
from players.codes import IssuedCode, issue_code
from players.models import CodeKind, Player
from staff import log
from staff.models import Category


def why_no_reset(player: Player, by: Player) -> StrOrPromise | None:
    if player == by:
        return _("You cannot reset your own account. Change your password instead.")
    if player.is_banned:
        return _("A banned player cannot sign in. Restore them first.")
    if player.has_left:
        return _("A former member cannot sign in. Restore their membership first.")
    if not by.is_superuser and _has_powers(player):
        return _("Only an administrator can make a reset link for a staff account.")
    return None


def _has_powers(player: Player) -> bool:
    """Even those that lie unused while the account is off the staff."""
    return player.is_staff or player.is_superuser or bool(player.get_all_permissions())


@transaction.atomic
def issue_reset_link(player: Player, by: Player, reason: str) -> IssuedCode:
    if refusal := why_no_reset(player, by):
        raise Forbidden("no_reset", refusal)
    summary = _("Made a reset link: player {number}", number=player.pk)
    log.record(by, Category.PLAYER, summary, reason=reason, player=player, subject_id=player.pk)
    return issue_code(player, CodeKind.RESET)

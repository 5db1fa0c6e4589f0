"""Who is on the staff."""

from collections.abc import Collection

from django.contrib.auth.models import Group
from django.db import transaction

from common.language import translate_lazy as _
from common.problems import Conflict, Problem
from players.models import CodeKind, Player
from players.registration import register
from staff import log
from staff.models import Category
from staff.roles import GRANTABLE

_MADE = {
    (): _("Taken off the staff"),
    ("curator",): _("Made curator"),
    ("moderator",): _("Made moderator"),
    ("curator", "moderator"): _("Made curator and moderator"),
}


def members() -> dict[Player, list[str]]:
    """Each curator and moderator, with the names of their roles."""
    roles: dict[Player, list[str]] = {}
    for name, role in GRANTABLE.items():
        for player in Player.objects.filter(groups__name=role.group):
            roles.setdefault(player, []).append(name)
    return dict(sorted(roles.items(), key=lambda member: member[0].name_key))


def player_named(name: str) -> Player:
    try:
        player = Player.objects.get_by_natural_key(name)
    except Player.DoesNotExist:
        raise Problem("unknown_player", _("No account is named {name!r}.", name=name)) from None
    if player.is_house:
        raise Problem(
            "house_player", _("{player} is a house player, not an account.", player=player)
        )
    return player


def add_roles(name: str, roles: Collection[str], by: Player | None, password: str = "") -> Player:
    """They keep the roles that they have. With a password, the account is made first."""
    player = register(name, password, by_staff=True) if password else player_named(name)
    return set_roles(player.name, {*roles, *members().get(player, [])}, by)


@transaction.atomic
def set_roles(name: str, roles: Collection[str], by: Player | None) -> Player:
    """With no role, they leave the staff."""
    player = player_named(name)
    if player.is_guest:
        raise Conflict("guest", _("A guest has no password to sign in with. They must register."))
    if roles and not player.has_usable_password() and player.identities.exists():
        # Or their issuer could choose that password, and so come by the role.
        raise Conflict("guest", _("They have no password yet. A reset link lets them choose one."))
    if player.is_superuser:
        raise Conflict(
            "administrator", _("{player} is an administrator, and has every role.", player=player)
        )
    player.groups.set([Group.objects.get(name=GRANTABLE[role].group) for role in roles])
    player.is_staff = bool(roles)
    player.save(update_fields=["is_staff"])
    # A moderator may have kept a reset link, which would now lead to these roles.
    player.codes.filter(kind__in=(CodeKind.RESET, CodeKind.ROSTER)).delete()
    log.record(by, Category.ROLES, _MADE[tuple(sorted(set(roles)))], player=player)
    return player

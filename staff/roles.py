"""What a staff member may do. A migration creates a group for each role that can be granted."""

from enum import Enum

from django.utils.translation import gettext_noop

from players.models import Player


class Role(Enum):
    CURATOR = (gettext_noop("Curators"), "staff.curate")
    MODERATOR = (gettext_noop("Moderators"), "staff.moderate")
    ADMINISTRATOR = (gettext_noop("Administrators"), "staff.administer")  # for superusers only

    def __init__(self, group: str, permission: str) -> None:
        self.group, self.permission = group, permission


GRANTABLE = {role.name.lower(): role for role in (Role.CURATOR, Role.MODERATOR)}


def has_role(player: Player, *any_of: Role) -> bool:
    return player.is_staff and any(player.has_perm(role.permission) for role in any_of)

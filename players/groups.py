"""Private groups. To anyone outside it, a group does not exist."""

from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from common.names import clean_label
from common.notices import notify
from common.problems import Conflict, Forbidden, NotFound, or_not_found
from players.locks import lock_player
from players.models import Group, Membership, Player, Token, new_invite

MAX_MEMBERS = 500
MAX_GROUPS = 50


def group_of(player: Player | None, group_id: UUID) -> Group:
    theirs = Group.objects.filter(pk=group_id, memberships__player=player)
    return or_not_found(theirs.first() if player else None, "group")


def group_with_invite(invite: str) -> Group:
    group = Group.objects.filter(invite=invite).first()
    return or_not_found(group, "invitation. It may have been replaced")


@transaction.atomic
def create_group(player: Player, name: str) -> Group:
    group = Group.objects.create(name=clean_label(name))
    join_group(player, group)
    return group


@transaction.atomic
def join_group(player: Player, group: Group) -> None:
    lock_player(player)
    _lock(group)
    if group.memberships.filter(player=player).exists():
        return
    if group.memberships.count() >= MAX_MEMBERS:
        raise Conflict("group_full", f"A group may have {MAX_MEMBERS} members at most.")
    if player.memberships.count() >= MAX_GROUPS:
        raise Conflict("too_many_groups", f"A player may be in {MAX_GROUPS} groups at most.")
    Membership.objects.create(group=group, player=player)


@transaction.atomic
def leave_group(player: Player, group: Group) -> None:
    _lock(group)
    group.memberships.filter(player=player).delete()
    if not group.memberships.exists():
        group.delete()


@transaction.atomic
def transfer_groups(guest: Player, account: Player) -> None:
    """A guest who signs in stays in their groups, and keeps those that they own."""
    lock_player(account)
    for membership in guest.memberships.select_related("group").order_by("group_id"):
        _lock(membership.group)
        account.memberships.filter(group=membership.group, pk__gt=membership.pk).delete()
        joined = set(account.memberships.values_list("group", flat=True))
        if membership.group_id in joined or len(joined) >= MAX_GROUPS:
            leave_group(guest, membership.group)
        else:
            Membership.objects.filter(pk=membership.pk).update(player=account)


@transaction.atomic
def remove_member(owner: Player, group: Group, member_id: int) -> None:
    """Also replaces the invitation, which the removed member has seen."""
    replace_invite(owner, group)
    removed, _ = group.memberships.filter(player_id=member_id).delete()
    if not removed:
        raise NotFound("member")


@transaction.atomic
def replace_invite(owner: Player, group: Group) -> None:
    lock_as_owner(owner, group)
    group.invite = new_invite()
    Group.objects.filter(pk=group.pk).update(invite=group.invite)


@transaction.atomic
def rename_group(owner: Player, group: Group, name: str) -> None:
    lock_as_owner(owner, group)
    group.name = clean_label(name)
    Group.objects.filter(pk=group.pk).update(name=group.name)


@transaction.atomic
def delete_group(owner: Player, group: Group) -> None:
    lock_as_owner(owner, group)
    group.delete()


def owner_id(group: Group) -> int | None:
    """The longest-standing member, passing over any who can no longer sign in."""
    can_sign_in = Q(player__is_guest=False) | Q(player__is_on_roster=True)
    can_sign_in |= Q(Exists(Token.objects.filter(player=OuterRef("player"))))
    able = group.memberships.filter(can_sign_in, player__is_banned=False, player__left_at=None)
    return able.values_list("player_id", flat=True).first()


def lock_as_owner(player: Player, group: Group) -> None:
    _lock(group)
    if owner_id(group) != player.pk:
        raise Forbidden("not_owner", "Only the group's owner can do that.")


def _lock(group: Group) -> None:
    """Its watchers are told of a change once the transaction commits."""
    if not Group.objects.select_for_update().filter(pk=group.pk).first():
        raise NotFound("group")
    notify(f"groups/{group.pk}")

from typing import Any, TypedDict
from uuid import UUID

from django.db.models import Count
from drf_spectacular.utils import extend_schema
from rest_framework import serializers

from api.base.idempotency import idempotent
from api.base.lists import ListJson
from api.base.requests import Request, Valid, validated
from api.base.views import ApiView, CodePreviewView, Created
from api.players import TypedText
from common.deleted import PlayerNameJson
from events.groups import leave_group, remove_member
from players import groups
from players.models import Group


class GroupName(serializers.Serializer[Any]):
    name = TypedText()


class Invitation(serializers.Serializer[Any]):
    invite = serializers.CharField(max_length=64)


class GroupPreviewJson(TypedDict):
    name: str
    size: int


class GroupSummaryJson(GroupPreviewJson):
    id: UUID


class GroupJson(GroupSummaryJson):
    """`owner` is the id of the longest-standing member who can still act."""

    owner: int
    invite: str
    members: list[PlayerNameJson]


def group_json(group: Group) -> GroupJson:
    members = [
        PlayerNameJson(id=player_id, name=name)
        for player_id, name in group.memberships.values_list("player_id", "player__name")
    ]
    return {
        "id": group.pk,
        "name": group.name,
        "size": len(members),
        "owner": groups.owner_id(group) or members[0]["id"],
        "invite": group.invite,
        "members": members,
    }


class GroupsView(ApiView):
    @extend_schema(operation_id="groups_list")
    def get(self, request: Request) -> ListJson[GroupSummaryJson]:
        """My groups."""
        mine = Group.objects.filter(pk__in=request.caller.memberships.values("group"))
        rows = mine.values("id", "name").annotate(size=Count("memberships")).order_by("name")
        return {"results": list(rows)}

    @idempotent
    def post(self, request: Request, body: Valid[GroupName]) -> Created[GroupJson]:
        """Start a group."""
        group = groups.create_group(request.caller, **body)
        return Created(group_json(group))


class PreviewView(CodePreviewView):
    def post(self, request: Request, body: Valid[Invitation]) -> GroupPreviewJson:
        """Which group an invitation is for. A POST, so that it stays out of addresses and logs."""
        group = groups.group_with_invite(**body)
        return GroupPreviewJson(name=group.name, size=group.memberships.count())


class JoinView(ApiView):
    def post(self, request: Request, body: Valid[Invitation]) -> GroupJson:
        """Join the group that an invitation is for."""
        group = groups.group_with_invite(**body)
        groups.join_group(request.caller, group)
        return group_json(group)


class GroupView(ApiView):
    def get(self, request: Request, id: UUID) -> GroupJson:
        """A group that I am in."""
        return group_json(groups.group_of(request.caller, id))

    @extend_schema(request=GroupName)
    def put(self, request: Request, id: UUID) -> GroupJson:
        """Rename my group."""
        group = groups.group_of(request.caller, id)
        groups.rename_group(request.caller, group, **validated(GroupName, request.data))
        return group_json(group)

    def delete(self, request: Request, id: UUID) -> None:
        """Dissolve my group."""
        groups.delete_group(request.caller, groups.group_of(request.caller, id))


class InviteView(ApiView):
    @idempotent
    def post(self, request: Request, id: UUID) -> GroupJson:
        """Replace my group's invitation. The old one stops working."""
        group = groups.group_of(request.caller, id)
        groups.replace_invite(request.caller, group)
        return group_json(group)


class MemberView(ApiView):
    def delete(self, request: Request, id: UUID, player_id: int) -> None:
        """Leave a group, or as its owner remove a member, which also replaces the invitation.

        They also go from those of its events that are not yet final.
        """
        player = request.caller
        group = groups.group_of(player, id)
        if player_id == player.pk:
            leave_group(player, group)
        else:
            remove_member(player, group, player_id)

from typing import Any, TypedDict
from uuid import UUID

from django.db.models import Count
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from api.base.access import caller
from api.base.idempotency import idempotent
from api.base.lists import ListJson
from api.base.schema import shape
from api.base.views import ApiView, validated
from api.players import TypedText
from common.deleted import PlayerNameJson
from events.groups import leave_group, remove_member
from players import groups
from players.groups import group_of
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
        mine = Group.objects.filter(pk__in=caller(request).memberships.values("group"))
        rows = mine.values("id", "name").annotate(size=Count("memberships")).order_by("name")
        return {"results": list(rows)}

    @extend_schema(request=GroupName, responses={201: shape(GroupJson)})
    @idempotent
    def post(self, request: Request) -> Response:
        """Start a group."""
        group = groups.create_group(caller(request), **validated(GroupName, request.data))
        return Response(group_json(group), status=201)


class PreviewView(ApiView):
    scope_to_write = "read"
    permission_classes = [AllowAny]

    @extend_schema(request=Invitation)
    def post(self, request: Request) -> GroupPreviewJson:
        """Which group an invitation is for. A POST, so that it stays out of addresses and logs."""
        group = groups.group_with_invite(**validated(Invitation, request.data))
        return GroupPreviewJson(name=group.name, size=group.memberships.count())


class JoinView(ApiView):
    @extend_schema(request=Invitation)
    def post(self, request: Request) -> GroupJson:
        """Join the group that an invitation is for."""
        group = groups.group_with_invite(**validated(Invitation, request.data))
        groups.join_group(caller(request), group)
        return group_json(group)


class GroupView(ApiView):
    def get(self, request: Request, id: UUID) -> GroupJson:
        """A group that I am in."""
        return group_json(groups.group_of(caller(request), id))

    @extend_schema(request=GroupName)
    def put(self, request: Request, id: UUID) -> GroupJson:
        """Rename my group."""
        group = groups.group_of(caller(request), id)
        groups.rename_group(caller(request), group, **validated(GroupName, request.data))
        return group_json(group)

    def delete(self, request: Request, id: UUID) -> None:
        """Dissolve my group."""
        groups.delete_group(caller(request), groups.group_of(caller(request), id))


class InviteView(ApiView):
    @idempotent
    def post(self, request: Request, id: UUID) -> GroupJson:
        """Replace my group's invitation. The old one stops working."""
        group = groups.group_of(caller(request), id)
        groups.replace_invite(caller(request), group)
        return group_json(group)


class MemberView(ApiView):
    def delete(self, request: Request, id: UUID, player_id: int) -> None:
        """Leave a group, or as its owner remove a member, which also replaces the invitation.

        They also go from those of its events that are not yet final.
        """
        player = caller(request)
        group = group_of(player, id)
        if player_id == player.pk:
            leave_group(player, group)
        else:
            remove_member(player, group, player_id)

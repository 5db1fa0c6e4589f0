"""Going from a group. It is here, above the other routes of groups, since it reaches events."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from common.api.views import ApiView
from events.groups import leave_group, remove_member
from players.api.access import caller
from players.groups import group_of


class MemberView(ApiView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID, player_id: int) -> Response:
        """Leave a group, or as its owner remove a member, which also replaces the invitation.

        They also go from those of its events that are not yet final.
        """
        player = caller(request)
        group = group_of(player, id)
        if player_id == player.pk:
            leave_group(player, group)
        else:
            remove_member(player, group, player_id)
        return Response(status=204)

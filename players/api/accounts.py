from datetime import datetime
from typing import Any, TypedDict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from common import throttling
from common.api.schema import shape
from common.api.views import ApiView, validated
from players.groups import transfer_groups
from players.models import Player
from players.registration import create_guest, register, sign_in
from players.tokens import find_token, issue_token


class TypedText(serializers.CharField):
    """A name or a password, exactly as typed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=256, trim_whitespace=False, **options)


class Credentials(serializers.Serializer[Any]):
    name = TypedText()
    password = TypedText()


class SignIn(Credentials):
    guest_token = TypedText(required=False, help_text="That guest's groups pass to the account.")


class NewPlayer(serializers.Serializer[Any]):
    """Empty for a guest."""

    name = TypedText(required=False)
    password = TypedText(required=False)
    bot = serializers.BooleanField(required=False)
    guest = serializers.BooleanField(
        required=False, help_text="With `name` alone: take the name, and stay a guest."
    )


def wants_no_password(form: dict[str, Any]) -> bool:
    """Takes `guest` out of a `NewPlayer` form."""
    return form.pop("guest", False) and not (form.get("password") or form.get("bot"))


class PlayerNameJson(TypedDict):
    id: int
    name: str


class PlayerJson(PlayerNameJson):
    guest: bool
    bot: bool
    banned: bool
    joined_at: datetime


class SignedInPlayerJson(PlayerJson):
    token: str


def player_json(player: Player) -> PlayerJson:
    return {
        "id": player.pk,
        "name": player.name,
        "guest": player.is_guest,
        "bot": player.is_bot,
        "banned": player.is_banned,
        "joined_at": player.joined_at,
    }


def _signed_in(player: Player) -> Response:
    _, secret = issue_token(player)
    return Response(SignedInPlayerJson(**player_json(player), token=secret), status=201)


class PlayersView(ApiView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(request=NewPlayer, responses={201: shape(SignedInPlayerJson)})
    def post(self, request: Request) -> Response:
        """Become a guest, or register with a name and a password."""
        form = validated(NewPlayer, request.data)
        throttling.NEW_PLAYERS.spend(throttling.client_address(request))
        if wants_no_password(form) or not any(form.values()):
            return _signed_in(create_guest(form.get("name")))
        return _signed_in(register(**validated(Credentials, form), bot=form.get("bot", False)))


class SignInView(ApiView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(request=SignIn, responses={201: shape(SignedInPlayerJson)})
    def post(self, request: Request) -> Response:
        """Sign in."""
        form = validated(SignIn, request.data)
        player = sign_in(form["name"], form["password"], throttling.client_address(request))
        token = find_token(form["guest_token"]) if "guest_token" in form else None
        if token and token.player.is_guest and not token.player.is_banned:
            transfer_groups(token.player, player)
        return _signed_in(player)

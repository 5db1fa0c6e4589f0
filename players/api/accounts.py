from datetime import datetime
from typing import Any, TypedDict, cast

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from common import throttling
from common.api.schema import shape
from common.api.views import ApiView, validated
from common.problems import NotFound
from players.accounts import create_guest, register, sign_in
from players.api.access import SignedIn, caller
from players.models import Player, Token
from players.names import clean_label
from players.tokens import issue_token


class TypedText(serializers.CharField):
    """A name or a password, exactly as typed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=256, trim_whitespace=False, **options)


class Credentials(serializers.Serializer[Any]):
    name = TypedText()
    password = TypedText()


class NewPlayer(serializers.Serializer[Any]):
    """Empty for a guest."""

    name = TypedText(required=False)
    password = TypedText(required=False)
    bot = serializers.BooleanField(required=False)


class NewToken(serializers.Serializer[Any]):
    label = TypedText()  # type: ignore[assignment]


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


class TokenJson(TypedDict):
    id: int
    label: str
    created_at: datetime
    current: bool


class IssuedTokenJson(TokenJson):
    token: str


class TokenListJson(TypedDict):
    results: list[TokenJson]


def player_json(player: Player) -> PlayerJson:
    return {
        "id": player.pk,
        "name": player.name,
        "guest": player.is_guest,
        "bot": player.is_bot,
        "banned": player.is_banned,
        "joined_at": player.joined_at,
    }


def token_json(token: Token, request: Request) -> TokenJson:
    return {
        "id": token.pk,
        "label": token.label,
        "created_at": token.created_at,
        "current": token == request.auth,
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
        if not any(form.values()):
            return _signed_in(create_guest())
        return _signed_in(register(**validated(Credentials, form), bot=form.get("bot", False)))


class SignInView(ApiView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(request=Credentials, responses={201: shape(SignedInPlayerJson)})
    def post(self, request: Request) -> Response:
        """Sign in."""
        address = throttling.client_address(request)
        return _signed_in(sign_in(**validated(Credentials, request.data), address=address))


class TokensView(ApiView):
    @extend_schema(responses=shape(TokenListJson))
    def get(self, request: Request) -> Response:
        """My tokens, without their secrets."""
        tokens = caller(request).tokens.order_by("id")
        return Response(TokenListJson(results=[token_json(token, request) for token in tokens]))

    @extend_schema(request=NewToken, responses={201: shape(IssuedTokenJson)})
    def post(self, request: Request) -> Response:
        """Make a token for a program. Its secret is shown only this once."""
        label = clean_label(validated(NewToken, request.data)["label"])
        throttling.ACCOUNT_CHANGES.spend(caller(request).pk)
        token, secret = issue_token(caller(request), label)
        return Response(IssuedTokenJson(**token_json(token, request), token=secret), status=201)


class TokenView(ApiView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Revoke a token."""
        revoked, _ = caller(request).tokens.filter(pk=id).delete()
        if not revoked:
            raise NotFound("token")
        return Response(status=204)


class SignOutView(ApiView):
    permission_classes = [SignedIn]

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Sign out: revoke the token that this request carries."""
        cast(Token, request.auth).delete()
        return Response(status=204)

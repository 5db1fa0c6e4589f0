from datetime import datetime
from typing import Any, TypedDict, cast

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common import throttling
from common.api.schema import shape
from common.api.views import ApiView, validated
from common.problems import NotFound
from players.api.access import SignedIn, caller
from players.api.accounts import TypedText
from players.models import Token
from players.names import clean_label
from players.tokens import issue_token


class NewToken(serializers.Serializer[Any]):
    label = TypedText()  # type: ignore[assignment]


class TokenJson(TypedDict):
    id: int
    label: str
    created_at: datetime
    current: bool


class IssuedTokenJson(TokenJson):
    token: str


class TokenListJson(TypedDict):
    results: list[TokenJson]


def token_json(token: Token, request: Request) -> TokenJson:
    return {
        "id": token.pk,
        "label": token.label,
        "created_at": token.created_at,
        "current": token == request.auth,
    }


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

"""Who is calling, and whether they may."""

from typing import Any, cast

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request as BaseRequest

from api.base.requests import Request
from common import throttling
from common.http import PLAYER_KEY
from common.problems import Forbidden, Unauthorized
from players.membership import require_reader
from players.models import Player, Scope, Token
from players.registration import refuse_inactive
from players.tokens import find_token

_SCOPES = Scope.values


class BearerAuthentication(BaseAuthentication):
    """It also applies the league's and the token's limits, so that no view can forget them."""

    def authenticate(self, request: BaseRequest) -> tuple[Player, Token] | None:
        view, token = (request.parser_context or {})["view"], _token_of(request)
        if not view.open_to_outsiders:
            require_reader(token.player if token else None)
        if token and request.method not in SAFE_METHODS:
            require_scope(token, view.scope_to_write)
        return (token.player, token) if token else None


def _token_of(request: BaseRequest) -> Token | None:
    scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    if not (token := find_token(secret.strip())):
        throttling.count_anonymous_request(request)
        raise Unauthorized("invalid_token", "The token is unknown or revoked. Sign in again.")
    request.META[PLAYER_KEY] = token.player_id
    return token


def require_scope(token: Token, needed: str) -> None:
    if _SCOPES.index(token.scope) < _SCOPES.index(needed):
        detail = f"This needs a token with the scope {needed}, and this one has {token.scope}."
        raise Forbidden("insufficient_scope", detail)


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class SignedIn(BasePermission):
    def has_permission(self, request: BaseRequest, view: object) -> bool:
        return bool(cast(Request, request).caller)


class InGoodStanding(BasePermission):
    def has_permission(self, request: BaseRequest, view: object) -> bool:
        refuse_inactive(cast(Request, request).caller)
        return True

"""A copy of a browser's token in a cookie. Safari clears `localStorage` after seven days without a
visit, but keeps a cookie that the server set. The cookie goes to this one route and no other.

On a shared computer it is the only copy, and goes when the browser closes. Some browsers bring such
cookies back with their tabs, so that one also holds the time at which it lapses.
"""

import time
from datetime import timedelta
from typing import Any, NotRequired

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.response import Response

from api.base.requests import Request, Valid, query_of
from api.base.schema import shape
from api.base.views import ApiView
from api.players import SignedInPlayerJson, player_json
from notifications.push.subscriptions import unsubscribe
from players.models import Token
from players.tokens import digest_of, find_token

_COOKIE = "patience_token"
_KEPT_FOR = timedelta(days=400)  # the most that browsers allow
_SHARED_FOR = timedelta(hours=8)


class Keeping(serializers.Serializer[Any]):
    shared = serializers.BooleanField(
        default=False, help_text="Only until the browser closes, and for eight hours at most."
    )


class Forgetting(serializers.Serializer[Any]):
    revoke = serializers.BooleanField(default=False, help_text="Revoke the cookie's token too.")


class RememberedPlayerJson(SignedInPlayerJson):
    shared: NotRequired[bool]


class RememberedView(ApiView):
    permission_classes = [AllowAny]
    open_to_outsiders = True

    @extend_schema(parameters=[Keeping], responses={204: None})
    def put(self, request: Request) -> Response:
        """Keep this request's token in a cookie."""
        token = request.token
        secret = request.META["HTTP_AUTHORIZATION"].partition(" ")[2].strip()
        if query_of(request, Keeping)["shared"]:
            unsubscribe(token)  # or the next person would get their news
            lapses_at = int(time.time() + _SHARED_FOR.total_seconds())
            return _keeping(f"{secret}.{lapses_at}", None, request, Response(status=204))
        return _keeping(secret, _KEPT_FOR, request, Response(status=204))

    @extend_schema(responses={200: shape(RememberedPlayerJson), 204: None})
    def post(self, request: Request) -> Response:
        """The token in my cookie, unless there is none, or it has lapsed or been revoked."""
        secret, lapses_at = _kept(request)
        if not (secret and (token := find_token(secret))):
            return Response(status=204)
        reply = SignedInPlayerJson(**player_json(token.player), token=secret)
        if lapses_at is None:
            return _keeping(secret, _KEPT_FOR, request, Response(reply))
        if lapses_at < time.time():
            token.delete()
            return Response(status=204)
        return Response({**reply, "shared": True})

    @extend_schema(responses={204: None})
    def delete(self, request: Request, query: Valid[Forgetting]) -> Response:
        """Forget the cookie."""
        if query["revoke"]:
            Token.objects.filter(digest=digest_of(_kept(request)[0])).delete()
        response = Response(status=204)
        response.delete_cookie(_COOKIE, path=request.path, samesite="Strict")
        return response


def _kept(request: Request) -> tuple[str, int | None]:
    secret, _, lapses_at = request.COOKIES.get(_COOKIE, "").partition(".")
    return secret, int(lapses_at[:20]) if lapses_at.isdecimal() else None


def _keeping(value: str, lasts: timedelta | None, request: Request, response: Response) -> Response:
    response.set_cookie(
        _COOKIE,
        value,
        max_age=lasts,
        path=request.path,
        secure=settings.SESSION_COOKIE_SECURE or request.is_secure(),
        httponly=True,
        samesite="Strict",
    )
    return response

"""A copy of a browser's token in a cookie. Safari clears `localStorage` after seven days without a
visit, but keeps a cookie that the server set. The cookie goes to this one route and no other."""

from datetime import timedelta

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from common.api.schema import shape
from common.api.views import ApiView
from players.api.access import caller
from players.api.accounts import SignedInPlayerJson, player_json
from players.tokens import find_token

_COOKIE = "patience_token"
_KEPT_FOR = timedelta(days=400)  # the most that browsers allow


class RememberedView(ApiView):
    permission_classes = [AllowAny]
    open_to_outsiders = True

    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request) -> Response:
        """Keep this request's token in a cookie."""
        caller(request)
        secret = request.META["HTTP_AUTHORIZATION"].partition(" ")[2].strip()
        return _keeping(secret, request, Response(status=204))

    @extend_schema(request=None, responses={200: shape(SignedInPlayerJson), 204: None})
    def post(self, request: Request) -> Response:
        """The token in my cookie, unless there is none or it has been revoked."""
        secret = request.COOKIES.get(_COOKIE)
        if not (secret and (token := find_token(secret))):
            return Response(status=204)
        reply = SignedInPlayerJson(**player_json(token.player), token=secret)
        return _keeping(secret, request, Response(reply))

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Forget the cookie."""
        response = Response(status=204)
        response.delete_cookie(_COOKIE, path=request.path, samesite="Strict")
        return response


def _keeping(secret: str, request: Request, response: Response) -> Response:
    response.set_cookie(
        _COOKIE,
        secret,
        max_age=_KEPT_FOR,
        path=request.path,
        secure=request.is_secure(),
        httponly=True,
        samesite="Strict",
    )
    return response

from typing import Any, ClassVar, Generic, TypeVar

from django.http import HttpRequest, HttpResponseBase
from rest_framework.permissions import SAFE_METHODS, AllowAny
from rest_framework.request import Request as BaseRequest
from rest_framework.response import Response
from rest_framework.views import APIView

from api.base.access import InGoodStanding, SignedIn
from api.base.requests import Request, checking_forms
from common.db.ids import refuse_large_ids
from common.json import MAX_BODY_BYTES

_Json = TypeVar("_Json")


class Created(Generic[_Json], Response):
    status_code = 201

    def __init__(self, data: _Json) -> None:
        super().__init__(data)


class Accepted(Created[_Json]):
    """What was created has yet to be worked on."""

    status_code = 202


class ApiView(APIView):
    """No cache may keep a reply unless its view says so."""

    http_method_names = ["get", "head", "post", "put", "patch", "delete"]  # what `Allow` may list
    open_to_outsiders: ClassVar[bool] = False  # even where the league is for members only
    scope_to_write: ClassVar[str] = "all"  # that a token needs for anything but reading

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name in vars(cls).keys() & cls.http_method_names:
            setattr(cls, name, checking_forms(getattr(cls, name)))

    def initialize_request(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Request:
        if "HTTP_TRANSFER_ENCODING" in request.META and not request.META.get("CONTENT_LENGTH"):
            # Django would read a chunked body as an empty one.
            request.META["CONTENT_LENGTH"] = str(MAX_BODY_BYTES + 1)
            request._stream = request.META["wsgi.input"]
        return Request(
            request,
            parsers=self.get_parsers(),
            authenticators=self.get_authenticators(),
            negotiator=self.get_content_negotiator(),
            parser_context=self.get_parser_context(request),
        )

    def initial(self, request: BaseRequest, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        refuse_large_ids(kwargs.values())

    def finalize_response(
        self, request: BaseRequest, response: object, *args: Any, **kwargs: Any
    ) -> Response:
        reply = as_response(response)
        reply.setdefault("Cache-Control", self.cache_control())
        return super().finalize_response(request, reply, *args, **kwargs)

    def cache_control(self) -> str:
        return "no-store"


class PlayView(ApiView):
    """A token that is limited to playing is enough."""

    scope_to_write = "play"


class PublicView(ApiView):
    """Needs no sign-in. A proxy may briefly share a reply to an anonymous request."""

    permission_classes = [AllowAny]
    shared_seconds: ClassVar[int] = 2

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {**super().default_response_headers, "Vary": "Authorization"}

    def cache_control(self) -> str:
        if "HTTP_AUTHORIZATION" in self.request.META:
            return "private, no-cache"
        return f"public, max-age=0, s-maxage={self.shared_seconds}"


class SpectatorView(ApiView):
    """Whoever may see an event or a cup reads it, with or without a token. No cache keeps it."""

    def get_permissions(self) -> list[Any]:
        return [AllowAny() if self.request.method in SAFE_METHODS else InGoodStanding()]


class CodePreviewView(ApiView):
    """Shows anyone what a code is for. A POST keeps the code out of addresses and logs."""

    permission_classes = [AllowAny]
    scope_to_write = "read"


class OwnAccountView(ApiView):
    """Even a banned or former member may see, download and delete their own account."""

    permission_classes = [SignedIn]
    open_to_outsiders = True


def as_response(reply: Any) -> Any:
    """A view may return just its JSON for a 200, and nothing for a 204."""
    if isinstance(reply, HttpResponseBase):
        return reply
    return Response(reply, status=204 if reply is None else 200)

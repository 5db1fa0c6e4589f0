from collections.abc import Mapping
from functools import cache, lru_cache
from types import MappingProxyType
from typing import Any, ClassVar

from django.http import HttpRequest, HttpResponseBase, QueryDict
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from common.db.ids import refuse_large_ids
from common.json import MAX_BODY_BYTES

Query = Mapping[str, Any]


class ApiView(APIView):
    """No cache may keep a reply unless its view says so."""

    http_method_names = ["get", "head", "post", "put", "patch", "delete"]  # what `Allow` may list
    open_to_outsiders: ClassVar[bool] = False  # even where the league is for members only
    scope_to_write: ClassVar[str] = "all"  # that a token needs for anything but reading

    def initialize_request(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Request:
        if "HTTP_TRANSFER_ENCODING" in request.META and not request.META.get("CONTENT_LENGTH"):
            # Django would read a chunked body as an empty one.
            request.META["CONTENT_LENGTH"] = str(MAX_BODY_BYTES + 1)
            request._stream = request.META["wsgi.input"]
        return super().initialize_request(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        refuse_large_ids(kwargs.values())

    def finalize_response(
        self, request: Request, response: object, *args: Any, **kwargs: Any
    ) -> Response:
        reply = as_response(response)
        reply.setdefault("Cache-Control", self.cache_control(request))
        return super().finalize_response(request, reply, *args, **kwargs)

    def cache_control(self, request: Request) -> str:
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

    def cache_control(self, request: Request) -> str:
        if "HTTP_AUTHORIZATION" in request.META:
            return "private, no-cache"
        return f"public, max-age=0, s-maxage={self.shared_seconds}"


def as_response(reply: Any) -> Any:
    """A view may return just its JSON for a 200, and nothing for a 204."""
    if isinstance(reply, HttpResponseBase):
        return reply
    return Response(reply, status=204 if reply is None else 200)


def validated(form: type[Serializer[Any]], data: Any) -> dict[str, Any]:
    return dict(_validator(form).run_validation(data))


def query_of(request: Request, form: type[Serializer[Any]]) -> Query:
    """An empty parameter counts as one that is left out."""
    return _validated_query(form, request.META.get("QUERY_STRING", ""))


@lru_cache(maxsize=256)
def _validated_query(form: type[Serializer[Any]], text: str) -> Query:
    """A few queries make up most requests, and checking one costs more than its answer."""
    given = QueryDict(text.encode("latin-1")).dict().items()  # as WSGI has decoded it
    return MappingProxyType(validated(form, {name: value for name, value in given if value}))


@cache
def _validator(form: type[Serializer[Any]]) -> Serializer[Any]:
    """Validating keeps no state, and making a serializer costs more than using it."""
    return form()

"""What a view is given: who is calling, and what they sent, checked by a form.

A view's method names its form as `body: Valid[Form]` or `query: Valid[Form]`. It is then checked
before the method runs, and is in the OpenAPI document. A method that has another refusal to give
first, such as a 404, calls `validated` or `query_of` itself, and names the form in `extend_schema`.
"""

from collections.abc import Callable
from functools import cache, lru_cache, wraps
from typing import Any, Generic, TypeVar, cast, get_args

from django.http import QueryDict
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request as BaseRequest
from rest_framework.serializers import Serializer

from common.problems import Unauthorized
from common.throttling import client_address
from players.models import Player, Token

_Form = TypeVar("_Form", bound=Serializer[Any], covariant=True)


class Request(BaseRequest):
    """`visitor` is None without a token. `caller` and `token` refuse such a request."""

    @property
    def visitor(self) -> Player | None:
        return cast(Player | None, self.user)

    @property
    def caller(self) -> Player:
        return self.token.player

    @property
    def token(self) -> Token:
        if not self.auth:
            raise Unauthorized(
                "not_authenticated",
                "Send the header Authorization: Bearer TOKEN. POST /api/v1/players gives a token.",
            )
        return cast(Token, self.auth)

    @property
    def address(self) -> str:
        return client_address(self)


class Valid(dict[str, Any], Generic[_Form]):
    """The values that a form has accepted."""


def validated(form: type[_Form], data: Any) -> Valid[_Form]:
    return Valid(_validator(form).run_validation(data))


def query_of(request: Request, form: type[_Form]) -> Valid[_Form]:
    """An empty parameter counts as one that is left out."""
    return Valid(_validated_query(form, request.META.get("QUERY_STRING", "")))


def checking_forms(method: Callable[..., object]) -> Callable[..., object]:
    """The method with its `body` and `query` filled in. Doing so again changes nothing."""
    body, query = _form_of(method, "body"), _form_of(method, "query")
    if not (body or query):
        return method

    @extend_schema(request=body, parameters=[query] if query else [])
    @wraps(method, assigned=["__name__", "__doc__"])  # and not its annotations
    def check_and_call(view: object, request: Request, **arguments: Any) -> object:
        if body:
            arguments["body"] = validated(body, request.data)
        if query:
            arguments["query"] = query_of(request, query)
        return method(view, request, **arguments)

    return check_and_call


def _form_of(method: Callable[..., object], parameter: str) -> type[Serializer[Any]] | None:
    hint = method.__annotations__.get(parameter)
    return get_args(hint)[0] if hint else None


@lru_cache(maxsize=256)
def _validated_query(form: type[Serializer[Any]], text: str) -> dict[str, Any]:
    """A few queries make up most requests, and checking one costs more than its answer."""
    given = QueryDict(text.encode("latin-1")).dict().items()  # as WSGI has decoded it
    return validated(form, {name: value for name, value in given if value})


@cache
def _validator(form: type[Serializer[Any]]) -> Serializer[Any]:
    """Validating keeps no state, and making a serializer costs more than using it."""
    return form()

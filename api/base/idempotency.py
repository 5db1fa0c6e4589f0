"""`Idempotency-Key`: a request that is sent again creates nothing, and gets the first reply."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import orjson
from django.db import transaction
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.response import Response

from api.base.requests import Request, checking_forms
from api.base.views import as_response
from common.json import to_json
from common.problems import Problem, Unprocessable
from players.locks import lock_player
from players.models import IdempotencyKey

_Post = TypeVar("_Post", bound=Callable[..., object])
_KEY = re.compile("[ -~]{1,255}")
_HEADER = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Up to 255 ASCII characters. For a day, the same key gives the same object again.",
)


def idempotent(post: _Post) -> _Post:
    """A refusal is not remembered, so a corrected request may keep its key."""
    create = checking_forms(post)  # only the first time, since a form may lapse with the clock

    @extend_schema(parameters=[_HEADER])
    @wraps(create)
    def post_once(view: object, request: Request, **path: Any) -> object:
        if not (key := request.META.get("HTTP_IDEMPOTENCY_KEY")):
            return create(view, request, **path)
        if not _KEY.fullmatch(key):
            raise Problem("invalid_request", "Idempotency-Key takes up to 255 ASCII characters.")
        player = request.caller
        request.data  # noqa: B018 (a slow sender must not hold the lock)
        with transaction.atomic():
            lock_player(player)
            if first := IdempotencyKey.objects.filter(player=player, key=key).first():
                if first.path != request.path:
                    raise Unprocessable("key_reused", f"This key was used for {first.path}.")
                return Response(orjson.loads(first.reply), status=first.status)
            response = as_response(create(view, request, **path))
            IdempotencyKey.objects.create(
                player=player,
                key=key,
                path=request.path,
                status=response.status_code,
                reply=to_json(response.data).decode(),
            )
        return response

    return cast(_Post, post_once)

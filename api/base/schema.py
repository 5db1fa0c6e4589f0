"""Replies are plain TypedDicts: mypy checks them, and the OpenAPI document is made from them."""

from functools import cache
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.plumbing import resolve_type_hint
from rest_framework.serializers import Serializer

from common.problems import CONTENT_TYPE

_PROBLEM = {
    "type": "object",
    "description": "RFC 9457. Act on `code`; show `detail`.",
    "required": ["type", "title", "status", "code", "detail"],
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "code": {"type": "string"},
        "detail": {"type": "string"},
        "ply": {"type": "integer", "description": "The index of a transcript's bad move."},
        "fields": {"type": "object", "additionalProperties": {"type": "string"}},
        "retry_after": {"type": "integer"},
    },
}


class _Shape(Serializer[Any]):
    typed_dict: type


class _ShapeExtension(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = _Shape
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> Any:
        schema = resolve_type_hint(self.target.typed_dict)  # type: ignore[no-untyped-call]
        return _with_null_types(schema)


def _with_null_types(schema: Any) -> Any:
    """OpenAPI 3.0's `nullable`, which the resolver gives, as 3.1 writes it."""
    if not isinstance(schema, dict):
        return schema
    converted = {name: _with_null_types(value) for name, value in schema.items()}
    if converted.pop("nullable", False):
        converted["type"] = [converted["type"], "null"]
        if "enum" in converted:
            converted["enum"] = [*converted["enum"], None]
    return converted


@cache
def shape(typed_dict: type) -> type[Serializer[Any]]:
    """Stands for `AttemptJson` in `extend_schema`, as the component `Attempt`."""
    return type(typed_dict.__name__.removesuffix("Json"), (_Shape,), {"typed_dict": typed_dict})


def add_problem_responses(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Problem"] = _PROBLEM
    content = {CONTENT_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = {"description": "Refused.", "content": content}
            operation["responses"]["503"] = {"description": "Try again.", "content": content}
    return result

"""Replies are plain TypedDicts: mypy checks them, and the OpenAPI document is made from them."""

from dataclasses import dataclass
from functools import cache
from inspect import cleandoc, unwrap
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints, is_typeddict

from django.db.models import Choices
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import resolve_type_hint
from rest_framework.serializers import Serializer

from api.base.downloads import CsvFile, Delimited, JsonLinesFile
from api.base.views import Accepted, Created

Schema = dict[str, Any]


@dataclass(frozen=True)
class Component:
    """In `Annotated`: names a string's `choices`, or a union whose members differ in a `tag`."""

    name: str
    choices: type[Choices] | None = None
    tag: str | None = None


class ReturnTypeSchema(AutoSchema):
    """Unless `extend_schema` says otherwise, a view takes no body and gives its return type."""

    def get_request_serializer(self) -> None:
        return None

    def get_override_parameters(self) -> list[Any]:
        return [Delimited] if self._returned() is CsvFile else []

    def get_response_serializers(self) -> Any:
        returned = self._returned()
        replies = get_args(returned) if get_origin(returned) is Union else [returned]
        return dict(map(_response, replies))

    def _returned(self) -> Any:
        return get_type_hints(unwrap(getattr(self.view, self.method.lower())))["return"]


def _response(hint: Any) -> tuple[int | tuple[int, str], Any]:
    """An item of `extend_schema`'s `responses`."""
    if hint is NoneType:
        return 204, None
    if hint in (CsvFile, JsonLinesFile):
        return (200, hint.media_type), str if hint is CsvFile else bytes
    if (reply := get_origin(hint)) in (Created, Accepted):
        return reply.status_code, shape(*get_args(hint))
    return 200, shape(hint)


@cache
def shape(hint: Any) -> type[Serializer[Any]]:
    """Stands for a type in `extend_schema`, as a component."""
    return type(_name_of(hint), (_Shape,), {"hint": hint})


def _name_of(hint: Any) -> str:
    """`EventJson` is `Event`, and `PageJson[EventJson]` is `EventPage`."""
    if get_origin(hint) is Annotated:
        return str(get_args(hint)[1].name)
    return "".join(each.__name__.removesuffix("Json") for each in (*get_args(hint), hint))


class _Shape(Serializer[Any]):
    hint: Any


class _ShapeExtension(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    """drf-spectacular's own resolver would write every nested type out in place, unnamed."""

    target_class = _Shape
    match_subclasses = True

    def map_serializer(self, auto_schema: AutoSchema, direction: Any) -> Schema:
        self._auto_schema, hint = auto_schema, self.target.hint
        if get_origin(hint) is not Annotated:
            return self._object(get_origin(hint) or hint, get_args(hint))
        union, component = get_args(hint)
        if component.choices:
            return {"type": "string", "enum": component.choices.values}
        mapping = {
            value: self._schema(member)["$ref"]
            for member in get_args(union)
            for value in get_args(get_type_hints(member)[component.tag])
        }
        discriminator = {"propertyName": component.tag, "mapping": mapping}
        return self._schema(union) | {"discriminator": discriminator}

    def _object(self, typed_dict: Any, arguments: tuple[Any, ...]) -> Schema:
        properties = {
            name: self._schema(hint[arguments] if getattr(hint, "__parameters__", ()) else hint)
            for name, hint in _fields_of(typed_dict).items()
        }
        required = [name for name in properties if name in typed_dict.__required_keys__]
        described = {"description": cleandoc(typed_dict.__doc__)} if typed_dict.__doc__ else {}
        return {"type": "object", **described, "properties": properties, "required": required}

    def _schema(self, hint: Any) -> Schema:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated or is_typeddict(origin or hint):
            return self._auto_schema.resolve_serializer(shape(hint), "response").ref
        if origin is list:
            return {"type": "array", "items": self._schema(arguments[0])}
        if origin is dict:
            return {"type": "object", "additionalProperties": self._schema(arguments[1])}
        if origin in (Union, UnionType):
            return {"oneOf": [self._schema(each) for each in arguments]}
        if hint is NoneType:
            return {"type": "null"}
        return dict(resolve_type_hint(hint))  # type: ignore[no-untyped-call]


def _fields_of(typed_dict: Any) -> dict[str, Any]:
    """With `Annotated`, and without `NotRequired`."""
    hints, optional = get_type_hints(typed_dict, include_extras=True), typed_dict.__optional_keys__
    return {name: get_args(hint)[0] if name in optional else hint for name, hint in hints.items()}

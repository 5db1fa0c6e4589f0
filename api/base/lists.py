"""Lists, and those that are read newest first, a page at a time."""

from typing import Any, Generic, TypedDict, TypeVar

from django.db.models import Model, QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from api.base.requests import Valid
from common.urls import requested_url

MAX_LIMIT = 200
_Item = TypeVar("_Item")
_Row = TypeVar("_Row", bound=Model)


class ListJson(TypedDict, Generic[_Item]):
    results: list[_Item]


class PageJson(TypedDict, Generic[_Item]):
    results: list[_Item]
    next: str | None


class Limited(serializers.Serializer[Any]):
    limit = serializers.IntegerField(min_value=1, max_value=MAX_LIMIT, default=50)


class PagedById(Limited):
    before = serializers.IntegerField(min_value=1, required=False, help_text="From `next`.")


class PagedByTime(Limited):
    before = serializers.DateTimeField(required=False, help_text="From `next`.")


def newest_first(
    request: Request, rows: QuerySet[_Row], query: Valid[Limited], by: str = "id"
) -> tuple[list[_Row], str | None]:
    """The page that `query` asks for with `limit` and `before`, and the link to the next."""
    if "before" in query:
        rows = rows.filter(**{f"{by}__lt": query["before"]})
    found = list(rows.order_by(f"-{by}")[: query["limit"] + 1])
    if len(found) <= query["limit"]:
        return found, None
    before = str(getattr(found[-2], by))
    return found[:-1], replace_query_param(requested_url(request), "before", before)

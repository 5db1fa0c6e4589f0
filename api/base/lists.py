"""Lists that are read newest first, a page at a time."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

_Row = TypeVar("_Row", bound=Model)


def newest_first(
    request: Request, rows: QuerySet[_Row], query: dict[str, Any], by: str = "id"
) -> tuple[list[_Row], str | None]:
    """The page that `query` asks for with `limit` and `before`, and the link to the next."""
    if "before" in query:
        rows = rows.filter(**{f"{by}__lt": query["before"]})
    found = list(rows.order_by(f"-{by}")[: query["limit"] + 1])
    if len(found) <= query["limit"]:
        return found, None
    before = str(getattr(found[-2], by))
    return found[:-1], replace_query_param(request.build_absolute_uri(), "before", before)

from collections.abc import Iterable
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

_Row = TypeVar("_Row", bound=Model)


def among(rows: QuerySet[_Row], lists: Iterable[QuerySet[Any]]) -> QuerySet[_Row]:
    """Those whose ids are in any of several sliced lists, each read by its own index.

    Each is wrapped, since SQLite takes no LIMIT in a UNION. An OR would make Postgres scan.
    """
    wrapped = [rows.model._base_manager.filter(pk__in=ids).values("pk") for ids in lists]
    return rows.filter(pk__in=wrapped[0].union(*wrapped[1:])) if wrapped else rows.none()

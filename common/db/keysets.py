"""Pages that begin at a position in an index, and so never count or skip rows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from common.db.sql import Rows, run_sql


class Keyset(NamedTuple):
    """It needs an index on its `scope`, then its `order`."""

    select: str  # SELECT and FROM
    scope: tuple[str, ...]  # the columns that say which list a row is in
    order: tuple[str, ...]  # unique together. A row with a null in the first is in no list.
    descending: bool = False

    def page(self, scope: Sequence[Any], start: Sequence[Any], backwards: bool, limit: int) -> Rows:
        """The rows beyond `start`, nearest first. If that is empty, they begin at the end."""
        return _run(_page(self, bool(start), backwards, limit), *scope, *start)

    def around(self, scope: Sequence[Any], start: Sequence[Any], limit: int) -> Rows:
        """The pages on both sides of `start` in one statement, in no order."""
        before, after = _page(self, True, True, limit), _page(self, True, False, limit)
        return _run(
            f"SELECT * FROM ({before}) b UNION ALL SELECT * FROM ({after}) a", *scope, *start
        )

    def where(self, scope: Sequence[Any], condition: str, **parameters: Any) -> Rows:
        return _run(f"{_in_scope(self)} AND {condition}", *scope, **parameters)


def _run(sql: str, *values: Any, **parameters: Any) -> Rows:
    return run_sql(sql, **{f"value{n}": value for n, value in enumerate(values)}, **parameters)


def _value(number: int) -> str:
    """Postgres cannot see into a subquery, so it plans a statement once, not for each value."""
    return f"(SELECT %(value{number})s)"


def _in_scope(keyset: Keyset) -> str:
    same = " AND ".join(f"{column} = {_value(n)}" for n, column in enumerate(keyset.scope))
    return f"{keyset.select} WHERE {same} AND {keyset.order[0]} IS NOT NULL"


@lru_cache(maxsize=256)
def _page(keyset: Keyset, has_start: bool, backwards: bool, limit: int) -> str:
    beyond, direction = ("<", "DESC") if keyset.descending != backwards else (">", "ASC")
    sql = _in_scope(keyset)
    if has_start:  # a row comparison is one index seek; written with OR, it scans the whole tie
        start = (_value(len(keyset.scope) + n) for n in range(len(keyset.order)))
        sql += f" AND ({', '.join(keyset.order)}) {beyond} ({', '.join(start)})"
    order = ", ".join(f"{column} {direction}" for column in keyset.order)
    return f"{sql} ORDER BY {order} LIMIT {limit:d}"

"""Querysets that are compiled once. Building one takes several times as long as running it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, Generic, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.query import ModelIterable, get_related_populators
from django.utils.dateparse import parse_datetime

from common.db.ids import LARGEST_ID
from common.db.sql import run_sql

Arguments = TypeVarTuple("Arguments")
Row = TypeVar("Row")


class Prepared(Generic[*Arguments, Row]):
    """Decorates a function that makes a queryset of models or of tuples. A call gives its rows.

    The function runs once, with placeholders for arguments, so it may only pass them to lookups.
    They are ids and other plain values, or lists of those for `__in`. None equals nothing.
    """

    def __init__(self, build: Callable[[*Arguments], QuerySet[Any, Row]]) -> None:
        self._build: Callable[..., QuerySet[Any, Any]] = build
        self._statement = cache(self._compile)

    def __call__(self, *arguments: *Arguments) -> list[Row]:
        lists = [
            _padded(each) if isinstance(each, list) else [_or_none(each)] for each in arguments
        ]
        return self._statement(*map(len, lists)).run([value for each in lists for value in each])

    def first(self, *arguments: *Arguments) -> Row | None:
        return next(iter(self(*arguments)), None)

    def _compile(self, *lengths: int) -> "_Statement":
        places = map(_Place, range(sum(lengths)))
        placeholders = (
            RawSQL(", ".join(["%s"] * length), [next(places) for _ in range(length)])
            for length in lengths
        )
        return _Statement(self._build(*placeholders))


def _or_none(value: Any) -> Any:
    """No row has so large a number, and SQLite raises an error if it is asked for one."""
    return None if isinstance(value, int) and abs(value) > LARGEST_ID else value


def _padded(values: list[Any]) -> list[Any]:
    """To a power of two, so that a few statements serve lists of every length."""
    return (values * 2)[: 1 << (len(values) - 1).bit_length()] or [None]


class _Place(int):
    """Stands for the value with this index."""


class _Statement:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self._compiler: Any = (compiler := queryset.query.get_compiler(DEFAULT_DB_ALIAS))
        sql, parameters = compiler.as_sql()
        if any(parse_datetime(str(each)) for each in parameters):  # on SQLite it is text by now
            raise TypeError("A prepared queryset must be given the time as an argument.")
        self._sql = sql % tuple(f"%(p{n})s" for n in range(len(parameters)))
        named = {f"p{n}": each for n, each in enumerate(parameters)}
        self._places = {name: each for name, each in named.items() if isinstance(each, _Place)}
        self._constants = {name: each for name, each in named.items() if name not in self._places}

        columns = [column for column, _, _ in self._compiler.select]
        self._converters = self._compiler.get_converters(columns)
        self._model = queryset.model if queryset._iterable_class is ModelIterable else None
        if self._model:
            about = self._compiler.klass_info
            self._own = slice(about["select_fields"][0], about["select_fields"][-1] + 1)
            self._names = [column.target.attname for column in columns[self._own]]
            self._related = get_related_populators(  # type: ignore[call-arg]  # stubs of Django 6
                about, self._compiler.select, DEFAULT_DB_ALIAS
            )

    def run(self, values: Sequence[Any]) -> list[Any]:
        given = {name: values[place] for name, place in self._places.items()}
        rows: Any = run_sql(self._sql, **self._constants, **given)
        if self._converters:
            rows = self._compiler.apply_converters(rows, self._converters)
        return list(self._instances(self._model, rows) if self._model else map(tuple, rows))

    def _instances(self, model: Any, rows: Any) -> Iterator[Any]:
        for row in rows:
            instance = model.from_db(DEFAULT_DB_ALIAS, self._names, row[self._own])
            for related in self._related:
                related.populate(row, instance)
            for name, index in self._compiler.annotation_col_map.items():
                setattr(instance, name, row[index])
            yield instance

"""The query strings of day boards and standings."""

from functools import lru_cache
from types import MappingProxyType
from typing import Any

from django.http import QueryDict
from django.utils import timezone
from rest_framework import serializers

from cardrules.registry import RULESETS
from common.api.views import validated
from leaderboards.boards.paging import Cursor
from leaderboards.models import Division
from leaderboards.ranking.periods import ALL_TIME, OVERALL, TableKey, days_of, month_of, week_of

MAX_LIMIT = 200
Query = MappingProxyType[str, Any]


class Whose(serializers.Serializer[Any]):
    board = serializers.ChoiceField(Division.values, default=Division.PEOPLE.value)
    group = serializers.UUIDField(required=False, help_text="Rank only a group that I am in.")


class Paged(serializers.Serializer[Any]):
    limit = serializers.IntegerField(min_value=1, max_value=MAX_LIMIT, default=50)
    cursor = serializers.CharField(required=False, help_text="From `next` or `previous`.")
    around = serializers.ChoiceField(["me"], required=False, help_text="Centre on the caller.")

    def validate_cursor(self, text: str) -> Cursor:
        try:
            return Cursor.parse(text)
        except ValueError:
            raise serializers.ValidationError("Use a board's next or previous link.") from None


class PagedById(serializers.Serializer[Any]):
    before = serializers.IntegerField(min_value=1, required=False, help_text="From `next`.")
    limit = serializers.IntegerField(min_value=1, max_value=MAX_LIMIT, default=50)


class Delimited(serializers.Serializer[Any]):
    delimiter = serializers.ChoiceField(["comma", "semicolon"], default="comma")


class OneDay(Whose):
    wins = serializers.BooleanField(default=False, help_text="List only those who won.")


class OnePeriod(Whose):
    period = serializers.RegexField(
        r"^(week|month|all|[0-9]{4}-W?[0-9]{2})$",
        default="week",
        help_text="week, month or all; or a past one, as 2026-W52 or 2026-12.",
    )
    ruleset = serializers.ChoiceField([OVERALL, *RULESETS], default=OVERALL)

    def validate_period(self, period: str) -> str:
        if period[0].isdigit():
            try:
                days_of(period)
            except (ValueError, OverflowError):
                raise serializers.ValidationError("There is no such week or month.") from None
        return period


class BoardQuery(Paged, OneDay): ...


class BoardFileQuery(Delimited, OneDay): ...


class StandingsQuery(Paged, OnePeriod): ...


class StandingsFileQuery(Delimited, OnePeriod): ...


@lru_cache(maxsize=256)
def parse_query(form: type[serializers.Serializer[Any]], query_string: str) -> Query:
    """Cached: a few strings make up most requests, and checking one costs more than its answer."""
    given = {name: value for name, value in QueryDict(query_string).dict().items() if value}
    return MappingProxyType(validated(form, given))


def table_of(query: Query) -> TableKey:
    today = timezone.localdate()
    current = {"week": week_of(today), "month": month_of(today), "all": ALL_TIME}
    period: str = query["period"]
    return TableKey(current.get(period, period), query["ruleset"], query["board"])


def delimiter_of(query: Query) -> str:
    return ";" if query["delimiter"] == "semicolon" else ","

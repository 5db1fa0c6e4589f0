"""The query strings of day boards and standings."""

from typing import Any

from rest_framework import serializers

from api.base.lists import Limited
from api.base.requests import Valid
from cardrules.registry import RULESETS
from leaderboards.boards.paging import Cursor
from leaderboards.boards.seasons import find_season
from leaderboards.models import Division
from leaderboards.ranking.periods import OVERALL, PERIOD_OF, TableKey, days_of, kind_of
from league.settings import local_date


class Whose(serializers.Serializer[Any]):
    board = serializers.ChoiceField(Division.values, default=Division.PEOPLE.value)
    group = serializers.UUIDField(required=False, help_text="Rank only a group that I am in.")


class Paged(Limited):
    cursor = serializers.CharField(required=False, help_text="From `next` or `previous`.")
    around = serializers.ChoiceField(["me"], required=False, help_text="Centre on the caller.")

    def validate_cursor(self, text: str) -> Cursor:
        try:
            return Cursor.parse(text)
        except ValueError:
            raise serializers.ValidationError("Use a board's next or previous link.") from None


class OneDay(Whose):
    wins = serializers.BooleanField(default=False, help_text="List only those who won.")


class Period(serializers.Serializer[Any]):
    period = serializers.RegexField(
        r"^(day|week|month|year|all|season(-[0-9]{1,12})?|[0-9]{4}(-W[0-9]{2}|(-[0-9]{2}){1,2})?)$",
        default="week",
        help_text="day, week, month, year, season or all; or a past one, as 2026-12-25, 2026-W52, "
        "2026-12, 2026 or season-3.",
    )

    def validate_period(self, period: str) -> str:
        if period[0].isdigit():
            try:
                days_of(period)
            except (ValueError, OverflowError):
                raise serializers.ValidationError(
                    "There is no such day, week, month or year."
                ) from None
        return period


class OnePeriod(Whose, Period):
    ruleset = serializers.ChoiceField([OVERALL, *RULESETS], default=OVERALL)


class BoardQuery(Paged, OneDay): ...


class StandingsQuery(Paged, OnePeriod): ...


def period_of(query: Valid[Period]) -> str:
    period: str = query["period"]
    if period in PERIOD_OF:
        return PERIOD_OF[period](local_date())
    return find_season(period).period if kind_of(period) == "season" else period


def table_of(query: Valid[OnePeriod]) -> TableKey:
    return TableKey(period_of(query), query["ruleset"], query["board"])

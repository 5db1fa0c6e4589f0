"""Parts of an address. One that does not convert is simply not found."""

from datetime import date

from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from staff.moderation.action_types import ACTION_TYPES, ActionType


class DayConverter:
    regex = r"2[0-9]{3}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


class RulesetConverter:
    regex = "|".join(RULESETS)

    def to_python(self, value: str) -> Ruleset:
        return RULESETS[value]

    def to_url(self, value: str) -> str:
        return value


class ActionTypeConverter:
    regex = "|".join(ACTION_TYPES)

    def to_python(self, value: str) -> ActionType:
        return ACTION_TYPES[value]

    def to_url(self, value: str) -> str:
        return value

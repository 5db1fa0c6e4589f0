from collections.abc import Sequence
from typing import Any

from django.db import models

from cardrules.registry import RULESETS
from common.language import translate as _


class WordsField(models.Field[Sequence[str], tuple[str, ...]]):
    """A tuple of cards or moves, stored as they are written: `7D-7C TD-7D`."""

    empty_strings_allowed = False

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: Any) -> tuple[str, ...] | None:
        return self.to_python(value)

    def to_python(self, value: Sequence[str] | None) -> tuple[str, ...] | None:
        if value is None:  # from an outer join
            return None
        return tuple(value.split() if isinstance(value, str) else value)

    def get_prep_value(self, value: Sequence[str]) -> str:
        return " ".join(self.to_python(value) or ())

    def value_to_string(self, obj: models.Model) -> str:
        return self.get_prep_value(self.value_from_object(obj))


def ruleset_choices() -> list[tuple[str, str]]:
    """A callable, so that a new ruleset needs no migration."""
    return [(ruleset.id, _(ruleset.name)) for ruleset in RULESETS.values()]

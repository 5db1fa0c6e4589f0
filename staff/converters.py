"""Parts of an address. One that does not convert is simply not found."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.urls.converters import StringConverter


class DayConverter:
    regex = r"2[0-9]{3}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


def one_of(choices: Mapping[str, object]) -> type[StringConverter]:
    """A converter from each key to its value."""

    class Converter(StringConverter):
        regex = "|".join(choices)

        def to_python(self, value: str) -> Any:
            return choices[value]

    return Converter

import time
from collections.abc import Callable
from typing import Generic, TypeVar

_Value = TypeVar("_Value")


class CachedForASecond(Generic[_Value]):
    """For what every request reads and staff rarely change. Other processes lag by a second."""

    def __init__(self, read: Callable[[], _Value]) -> None:
        self._read = read
        self._kept: tuple[float, _Value] | None = None

    def __call__(self) -> _Value:
        now, kept = time.monotonic(), self._kept
        if kept is None or now - kept[0] >= 1:
            self._kept = kept = (now, self._read())
        return kept[1]

    def clear(self) -> None:
        self._kept = None

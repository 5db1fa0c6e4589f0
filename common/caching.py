import time
from collections.abc import Callable
from functools import lru_cache
from typing import Generic, TypeVar, TypeVarTuple

MOST_KEYS = 256

_Key = TypeVarTuple("_Key")
_Value = TypeVar("_Value")


class CachedForASecond(Generic[*_Key, _Value]):
    """For what many requests read and may have a second late, such as the organiser's settings."""

    def __init__(self, read: Callable[[*_Key], _Value]) -> None:
        self._read = read
        self._slot: Callable[..., list[tuple[float, _Value]]]
        self.clear()

    def __call__(self, *key: *_Key) -> _Value:
        now, slot = time.monotonic(), self._slot(*key)
        if not slot or now - slot[0][0] >= 1:
            slot[:] = [(now, self._read(*key))]
        return slot[0][1]

    def clear(self) -> None:
        self._slot = lru_cache(MOST_KEYS)(lambda *key: [])

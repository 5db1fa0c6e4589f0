"""A socket's limits, which both the web server and the application apply."""

import time
from typing import NamedTuple

from django.conf import settings

MAX_MESSAGE_BYTES = 1024
MAX_MESSAGES, MESSAGE_WINDOW_SECONDS = 100, 10


class Close(NamedTuple):
    code: int
    reason: str


TOO_FAST = Close(1008, f"The limit is {MAX_MESSAGES} messages in {MESSAGE_WINDOW_SECONDS} s.")


class Allowance:
    """So many in each `MESSAGE_WINDOW_SECONDS`."""

    def __init__(self, most: int) -> None:
        self._most, self._spent, self._window_ends = most, 0, 0.0

    def spend(self, count: int = 1) -> bool:
        """False past the limit."""
        if (now := time.monotonic()) >= self._window_ends:
            self._window_ends, self._spent = now + MESSAGE_WINDOW_SECONDS, 0
        self._spent += count
        return self._spent <= self._most or not settings.THROTTLE

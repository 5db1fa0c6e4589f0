"""Where rate limits are counted: in Redis, or in this process while there is none."""

import time
from collections.abc import Callable
from functools import cache
from threading import Lock

from django.conf import settings
from limits.storage import RedisStorage

from common.backoff import Backoff, connection_errors, redis_options

SWEEP_SECONDS = 60


class LocalStorage:
    """As the `MemoryStorage` of `limits`, which starts a thread to tidy up after most counts."""

    def __init__(self) -> None:
        self._windows: dict[str, tuple[int, float]] = {}  # each one's count, and when it ends
        self._lock = Lock()
        self._swept_at = 0.0

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        with self._lock:
            if (now := time.time()) > self._swept_at + SWEEP_SECONDS:
                self._windows = {name: it for name, it in self._windows.items() if it[1] > now}
                self._swept_at = now
            count, ends_at = self._window(key, expiry)
            self._windows[key] = count + amount, ends_at
        return count + amount

    def get(self, key: str) -> int:
        return self._window(key)[0]

    def get_expiry(self, key: str) -> float:
        return self._window(key)[1]

    def clear(self, key: str) -> None:
        with self._lock:
            self._windows.pop(key, None)

    def reset(self) -> None:
        self._windows = {}

    def _window(self, key: str, expiry: int = 0) -> tuple[int, float]:
        window, now = self._windows.get(key), time.time()
        return window if window and window[1] > now else (0, now + expiry)


Storage = RedisStorage | LocalStorage


class Counters:
    def __init__(self) -> None:
        self._local = LocalStorage()
        url = settings.REDIS_URL
        self._shared: Storage = RedisStorage(url, **redis_options()) if url else self._local
        warning = "Rate limits count in this process until Redis is back"
        self._backoff = Backoff(warning, connection_errors())

    def use(self, action: Callable[[Storage], object]) -> None:
        if not self._backoff.attempt(lambda: action(self._shared)):
            action(self._local)


counters = cache(Counters)

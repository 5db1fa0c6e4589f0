"""Getting by without Redis. Nothing in it must last, so no request should wait for it."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1

Errors = tuple[type[Exception], ...]


class Backoff:
    """After a failure it skips calls for a second, so that few requests wait for a timeout."""

    def __init__(self, warning: str, errors: Errors) -> None:
        self._warning, self._errors = warning, errors
        self._retry_at = 0.0

    def attempt(self, call: Callable[[], object]) -> bool:
        """False if the call failed or was skipped."""
        if time.monotonic() < self._retry_at:
            return False
        try:
            call()
        except self._errors as error:
            if not self._retry_at:  # once for each outage
                logger.warning("%s: %r", self._warning, error)
            self._retry_at = time.monotonic() + RETRY_SECONDS
            return False
        self._retry_at = 0.0
        return True


# These import redis-py late, since it would cost an embedded league 7 MB.


def connection_errors() -> Errors:
    if not settings.REDIS_URL:
        return (OSError,)
    from redis import RedisError

    return OSError, RedisError


def redis_options() -> dict[str, Any]:
    """For a client that fails quickly, and leaves retrying to a `Backoff`."""
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    return {"retry": Retry(NoBackoff(), retries=0), **settings.REDIS_TIMEOUTS}

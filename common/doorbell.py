"""Tell the workers that a job is due. The row is the queue, so a lost ring only costs a sweep."""

import logging
import time
from enum import Enum
from functools import cache

from celery import current_app
from django.conf import settings
from django.db import transaction
from kombu.pools import producers

logger = logging.getLogger(__name__)

# Workers drop older rings unread, so a backlog of rings never outlasts the work.
STALE_AFTER_SECONDS = 30
# So that a frozen broker costs one request its timeout, not every request.
QUIET_AFTER_FAILURE_SECONDS = 1


class Bell(Enum):
    """Every task, with its queue and how often beat rings it anyway.

    Each kind of work has a queue of its own, so that none waits behind a slower kind.
    """

    VERIFY = ("leaderboards.tasks.verify_submissions", "verify", 5)
    CLOSE = ("leaderboards.tasks.close_games", "verify", 10)
    RECOUNT = ("leaderboards.tasks.recount_challenges", "verify", 10)
    SOLVE = ("games.tasks.solve_deals", "hints", 10)
    HINT = ("games.tasks.answer_hints", "hints", 10)
    REVIEW = ("leaderboards.tasks.write_reviews", "review", 10)
    SCHEDULE = ("games.tasks.fill_schedule", "deals", 10)
    SEARCH = ("staff.tasks.search_for_deals", "deals", 10)
    FLAG = ("staff.tasks.raise_flags", "review", 60)
    CLEAN_UP = ("leaderboards.tasks.clean_up", "deals", 3600)

    def __init__(self, task: str, queue: str, sweep_seconds: int) -> None:
        self.task, self.queue, self.sweep_seconds = task, queue, sweep_seconds

    def ring(self) -> None:
        """Start the task once the transaction commits. A dead broker never stalls the caller."""
        transaction.on_commit(lambda: _publisher().publish(self.task))


class _Publisher:
    """Has its own connection: the workers' must wait for the broker as long as it takes."""

    def __init__(self) -> None:
        options = {"max_retries": 0, **settings.REDIS_TIMEOUTS}
        self._connection = current_app.connection_for_write(transport_options=options)
        self._quiet_until = 0.0

    def publish(self, task: str) -> None:
        if time.monotonic() < self._quiet_until:
            return
        try:
            with producers[self._connection].acquire(block=True) as producer:
                current_app.send_task(
                    task,
                    producer=producer,
                    retry=False,
                    ignore_result=True,
                    expires=STALE_AFTER_SECONDS,
                )
        except Exception as error:  # each transport has its own, and none may reach a player
            self._quiet_until = time.monotonic() + QUIET_AFTER_FAILURE_SECONDS
            logger.warning("Could not ring for %s: %s", task, type(error).__name__)


@cache
def _publisher() -> _Publisher:
    return _Publisher()

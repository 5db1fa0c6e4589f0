"""Tell the workers that a job is due. A lost message only delays it until the next sweep."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cache, wraps
from importlib import import_module
from importlib.util import find_spec
from threading import Lock, Timer
from typing import Any

from celery import current_app, current_task, shared_task
from django.conf import settings
from django.db import transaction
from kombu.pools import producers

from common.backoff import Backoff

# Workers drop older messages unread, so a backlog of messages never outlasts the work.
STALE_AFTER_SECONDS = 30
# Calls that follow each other this closely are a burst, and share a message after a short wait.
BURST_GAP_SECONDS = 0.02
GATHER_SECONDS = 0.5

DueTimes = Callable[[], list[datetime]]


@dataclass(frozen=True)
class Task:
    """A Celery task as its callers know it, so that they need not import its code.

    Each app declares its own in `queues.py`, and implements them in `tasks.py`. Tasks that share a
    queue take turns, a batch each.
    """

    name: str
    queue: str
    sweep_seconds: int  # how often beat asks whether it may have work

    def enqueue(self) -> None:
        """Once the transaction commits. A dead broker never stalls the caller."""
        transaction.on_commit(lambda: _publisher().publish(self.name))

    def enqueue_in_batches(self) -> None:
        """The same, for work that is cheaper in bulk: a burst sends two messages a second."""
        transaction.on_commit(lambda: _publisher().gather(self.name))

    def implement(
        self, *, only_at: DueTimes | None = None, also_at: DueTimes = list
    ) -> Callable[[Callable[[], object]], Any]:
        """Register the task, which is enqueued again for as long as it finds work.

        Beat sweeps it after any write, on each minute, and `also_at` these times. One that can
        tell all its work from its rows is swept `only_at` their times.
        """
        sweep: Any = {"due_times": staticmethod(only_at or also_at), "follows_changes": not only_at}
        register = shared_task(name=self.name, **sweep)
        return lambda do_batch: register(self._repeating(do_batch))

    def _repeating(self, do_batch: Callable[[], object]) -> Callable[[], None]:
        """A message sent before the last run began is dropped, since that run has seen its job."""
        last_run = 0.0

        @wraps(do_batch)
        def run() -> None:
            nonlocal last_run
            began, headers = time.time(), current_task.request.headers or {}
            if headers.get("sent_at", began) < last_run <= began:
                return
            if do_batch():
                self.enqueue()
            last_run = began

        return run


def declared_tasks() -> list[Task]:
    """Those of every installed app. Celery asks before Django has loaded the apps."""
    names = [f"{app}.queues" for app in settings.INSTALLED_APPS]
    modules = [import_module(name) for name in names if find_spec(name)]
    return [each for module in modules for each in vars(module).values() if isinstance(each, Task)]


class _Publisher:
    """Has its own connection: the workers' must wait for the broker as long as it takes."""

    def __init__(self) -> None:
        options = {"max_retries": 0, **settings.REDIS_TIMEOUTS}
        self._connection = current_app.connection_for_write(transport_options=options)
        # Each transport has errors of its own, and none may reach a player.
        self._backoff = Backoff("Could not enqueue, so jobs wait for a sweep", (Exception,))
        self._lock = Lock()
        self._last_call: dict[str, float] = {}
        self._gathering: set[str] = set()

    def gather(self, task: str) -> None:
        with self._lock:
            now = time.monotonic()
            in_burst = now - self._last_call.get(task, 0) < BURST_GAP_SECONDS
            self._last_call[task] = now
            if task in self._gathering:
                return
            if in_burst:
                Timer(GATHER_SECONDS, self._publish_gathered, [task]).start()
                self._gathering.add(task)
                return
        self.publish(task)

    def _publish_gathered(self, task: str) -> None:
        with self._lock:
            self._gathering.remove(task)
        self.publish(task)

    def publish(self, task: str) -> None:
        self._backoff.attempt(lambda: self._send(task))

    def _send(self, task: str) -> None:
        with producers[self._connection].acquire(block=True) as producer:
            current_app.send_task(
                task,
                producer=producer,
                headers={"sent_at": time.time()},
                retry=False,
                ignore_result=True,
                expires=STALE_AFTER_SECONDS,
            )


_publisher = cache(_Publisher)

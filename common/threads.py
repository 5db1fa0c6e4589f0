"""A fixed pool of threads for an event loop, with half the overhead of `run_in_executor`."""

import asyncio
import itertools
import time
from collections.abc import Callable
from queue import PriorityQueue
from threading import Thread
from typing import Any, NoReturn, TypeVar

Result = TypeVar("Result")
_Job = tuple[float, int, asyncio.Future[Any], Callable[[], Any]]


class Threads:
    def __init__(self, count: int) -> None:
        self._jobs: PriorityQueue[_Job] = PriorityQueue()
        self._serial = itertools.count()  # for jobs with equal times
        self._unstarted = count

    def run(self, job: Callable[[], Result], head_start: float = 0) -> asyncio.Future[Result]:
        """It goes before the jobs that have waited for less than `head_start` seconds."""
        while self._unstarted:  # on first use, since threads do not survive a fork
            self._unstarted -= 1
            Thread(target=self._work, daemon=True).start()
        future = asyncio.get_running_loop().create_future()
        self._jobs.put((time.monotonic() - head_start, next(self._serial), future, job))
        return future

    def _work(self) -> NoReturn:
        while True:
            _, _, future, job = self._jobs.get()
            try:
                outcome = future.set_result, job()
            except Exception as error:
                outcome = future.set_exception, error
            future.get_loop().call_soon_threadsafe(_settle, future, *outcome)


def _settle(future: asyncio.Future[Any], settle: Callable[[Any], None], value: Any) -> None:
    if not future.cancelled():
        settle(value)

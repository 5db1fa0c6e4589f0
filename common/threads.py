"""A fixed pool of threads for an event loop, with half the overhead of `run_in_executor`."""

import asyncio
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any, NoReturn, TypeVar

Result = TypeVar("Result")


class Threads:
    def __init__(self, count: int) -> None:
        self._jobs: SimpleQueue[tuple[asyncio.Future[Any], Callable[[], Any]]] = SimpleQueue()
        self._unstarted = count

    def run(self, job: Callable[[], Result]) -> asyncio.Future[Result]:
        while self._unstarted:  # on first use, since threads do not survive a fork
            self._unstarted -= 1
            Thread(target=self._work, daemon=True).start()
        future = asyncio.get_running_loop().create_future()
        self._jobs.put((future, job))
        return future

    def _work(self) -> NoReturn:
        while True:
            future, job = self._jobs.get()
            try:
                outcome = future.set_result, job()
            except Exception as error:
                outcome = future.set_exception, error
            future.get_loop().call_soon_threadsafe(_settle, future, *outcome)


def _settle(future: asyncio.Future[Any], settle: Callable[[Any], None], value: Any) -> None:
    if not future.cancelled():
        settle(value)

"""One process's watched topics. Each is read and encoded once, however many watch it."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NoReturn, Protocol, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import InterfaceError, OperationalError, close_old_connections
from django.utils import timezone

from api.live import access
from api.live.access import Viewer
from api.live.topics import LEAST_PAUSE_SECONDS, Topic
from common import notices
from common.json import to_json
from common.threads import Threads

logger = logging.getLogger(__name__)

THREADS = 2  # each has a database connection of its own
REFRESH_SECONDS = 10  # covers a lost notice
RECHECK_SECONDS = 3
RETRY_SECONDS = 1
SECONDS_PER_WATCHER = 0.0001  # about what a send costs, so sending leaves time for requests

Result = TypeVar("Result")


class Watcher(Protocol):
    def offer(self, name: str, text: str) -> None:
        """Send a topic's state, in place of any that has not left yet."""

    def end(self, name: str) -> None:
        """Say that the subscription is over, and call `Broadcaster.remove`."""


class Broadcast:
    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self.watchers: dict[Watcher, Viewer] = {}
        self.newcomers: set[Watcher] = set()  # they wait for a read that began after they came
        self.is_stale = asyncio.Event()
        self.task: asyncio.Task[None]


class Broadcaster:
    def __init__(self) -> None:
        self._broadcasts: dict[str, Broadcast] = {}
        self._threads = Threads(THREADS)
        self._admitting = asyncio.Lock()
        self._upkeep: list[asyncio.Task[NoReturn]] = []

    async def admit(self, name: str, secret: str | None, address: str) -> tuple[Topic, Viewer]:
        async with self._admitting:  # one at a time, so that many arrivals delay no read
            return await self._in_thread(access.admit, name, secret, address)

    def add(self, topic: Topic, watcher: Watcher, viewer: Viewer) -> None:
        if not self._broadcasts:
            listening = notices.listen(self._broadcasts.keys(), self._mark_stale)
            self._upkeep = [asyncio.create_task(job) for job in (listening, self._recheck())]
        if not (broadcast := self._broadcasts.get(topic.key)):
            broadcast = self._broadcasts[topic.key] = Broadcast(topic)
            broadcast.task = asyncio.create_task(self._follow(broadcast))
        broadcast.watchers[watcher] = viewer
        broadcast.newcomers.add(watcher)
        broadcast.is_stale.set()

    def remove(self, topic: Topic, watcher: Watcher) -> None:
        broadcast = self._broadcasts[topic.key]
        del broadcast.watchers[watcher]
        broadcast.newcomers.discard(watcher)
        if not broadcast.watchers:
            self._broadcasts.pop(topic.key).task.cancel()
        if not self._broadcasts:
            for task in self._upkeep:
                task.cancel()

    def _mark_stale(self, keys: Iterable[str]) -> None:
        for key in keys:
            if broadcast := self._broadcasts.get(key):
                broadcast.is_stale.set()

    async def _follow(self, broadcast: Broadcast) -> None:
        topic, sent = broadcast.topic, ""
        while True:
            broadcast.is_stale.clear()
            newcomers = set(broadcast.newcomers)
            try:
                text, lasts, took = await self._in_thread(_read, topic)
            except ObjectDoesNotExist:
                _end(broadcast, broadcast.watchers)
                return
            except Exception as error:
                _log(error)
                await asyncio.sleep(RETRY_SECONDS)
                continue
            newcomers &= broadcast.newcomers
            broadcast.newcomers -= newcomers
            told = newcomers if text == sent else broadcast.watchers.keys() - broadcast.newcomers
            for watcher in told:
                watcher.offer(topic.name, text)
            least = topic.pause_seconds if sent and text != sent else LEAST_PAUSE_SECONDS
            pause, sent = max(least, 2 * took, len(told) * SECONDS_PER_WATCHER), text
            await asyncio.sleep(pause)
            with suppress(TimeoutError):
                async with asyncio.timeout(lasts - pause):
                    await broadcast.is_stale.wait()

    async def _recheck(self) -> NoReturn:
        """By the clock and not by notices, so that it holds while Redis is away."""
        while True:
            await asyncio.sleep(RECHECK_SECONDS)
            broadcasts = list(self._broadcasts.values())
            watching = {
                broadcast.topic: set(broadcast.watchers.values()) for broadcast in broadcasts
            }
            try:
                refused = await self._in_thread(access.no_longer_admitted, watching)
            except Exception as error:
                _log(error)
                continue
            for broadcast in broadcasts:
                if viewers := refused[broadcast.topic]:
                    _end(
                        broadcast,
                        [each for each, who in broadcast.watchers.items() if who in viewers],
                    )

    async def _in_thread(self, function: Callable[..., Result], *arguments: Any) -> Result:
        def call() -> Result:
            close_old_connections()  # as before a request, so that a broken one is replaced
            return function(*arguments)

        return await self._threads.run(call)


def _read(topic: Topic) -> tuple[str, float, float]:
    """The message, the seconds until it must be read again, and the seconds that it took."""
    started = time.monotonic()
    body, expires_at = topic.read()
    lasts = (expires_at - timezone.now()).total_seconds() if expires_at else REFRESH_SECONDS
    text = to_json({"topic": topic.name, **body}).decode()
    return text, min(lasts, REFRESH_SECONDS), time.monotonic() - started


def _end(broadcast: Broadcast, watchers: Iterable[Watcher]) -> None:
    for watcher in list(watchers):
        watcher.end(broadcast.topic.name)


def _log(error: Exception) -> None:
    if isinstance(error, OperationalError | InterfaceError):
        logger.error("The database is unavailable: %s", error)
    else:
        logger.error("A topic could not be read", exc_info=error)

"""Tell the web processes that a topic has changed. A notice carries no data, and may be lost."""

import asyncio
import logging
import os
import time
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import NoReturn

from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

# After a failure, senders and listeners leave the channel alone for so long.
RETRY_SECONDS = 1

OnChange = Callable[[Iterable[str]], None]


def notify(*topics: str) -> None:
    """Once the transaction commits. A failure never reaches the caller."""
    if topics:
        transaction.on_commit(partial(_sender().send, topics))


async def listen(watched: Collection[str], on_change: OnChange) -> NoReturn:
    """Report the topics that may have changed. While no notice can arrive, that is all of them."""
    while True:
        try:
            await _channel().listen(watched, on_change)
        except OSError:
            on_change(watched)
            await asyncio.sleep(RETRY_SECONDS)


@contextmanager
def _raising_os_errors() -> Iterator[None]:
    from redis import RedisError

    try:
        yield
    except RedisError as error:
        raise ConnectionError(error) from error


class _RedisChannel:
    """It imports redis-py itself, which would cost an embedded league 7 MB."""

    NAME = "patience:notices"
    PING_SECONDS = 1

    def __init__(self, url: str) -> None:
        from redis import Redis
        from redis.backoff import NoBackoff
        from redis.retry import Retry

        self._url = url
        once = Retry(NoBackoff(), retries=0)
        self._client = Redis.from_url(url, retry=once, **settings.REDIS_TIMEOUTS)

    @_raising_os_errors()
    def publish(self, topics: Iterable[str]) -> None:
        self._client.publish(self.NAME, " ".join(topics))

    async def listen(self, watched: Collection[str], on_change: OnChange) -> NoReturn:
        with _raising_os_errors():
            await self._listen(watched, on_change)

    async def _listen(self, watched: Collection[str], on_change: OnChange) -> NoReturn:
        from redis.asyncio import Redis

        client = Redis.from_url(
            self._url, socket_connect_timeout=RETRY_SECONDS, socket_timeout=RETRY_SECONDS
        )
        async with client, client.pubsub() as channel:
            await channel.subscribe(self.NAME)
            while True:
                if not (message := await channel.get_message(timeout=self.PING_SECONDS)):
                    await channel.ping()
                    if not (message := await channel.get_message(timeout=self.PING_SECONDS)):
                        raise TimeoutError
                if message["type"] == "message":
                    on_change(message["data"].decode().split())
                elif message["type"] == "subscribe":
                    on_change(watched)
                    # Senders that found Redis away stay quiet for a moment more.
                    asyncio.get_running_loop().call_later(RETRY_SECONDS, on_change, watched)


class _FileChannel:
    """A hash table in a file. A notice overwrites its topic's slot with random bytes.

    So a sender takes no lock and the file never grows. Topics that share a slot cost a spare read.
    """

    SLOTS, SLOT_BYTES = 4096, 8
    POLL_SECONDS = 0.02

    def __init__(self, path: Path) -> None:
        self._file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)

    def publish(self, topics: Iterable[str]) -> None:
        for topic in topics:
            os.pwrite(self._file, os.urandom(self.SLOT_BYTES), self._slot(topic).start)

    async def listen(self, watched: Collection[str], on_change: OnChange) -> NoReturn:
        before = self._read()
        on_change(watched)
        while True:
            await asyncio.sleep(self.POLL_SECONDS)
            if (now := self._read()) != before:
                slots = {topic: self._slot(topic) for topic in watched}
                on_change([topic for topic, slot in slots.items() if now[slot] != before[slot]])
                before = now

    def _read(self) -> bytes:
        return os.pread(self._file, self.SLOTS * self.SLOT_BYTES, 0)

    def _slot(self, topic: str) -> slice:
        start = zlib.crc32(topic.encode()) % self.SLOTS * self.SLOT_BYTES
        return slice(start, start + self.SLOT_BYTES)


@cache
def _channel() -> _RedisChannel | _FileChannel:
    if settings.REDIS_URL:
        return _RedisChannel(settings.REDIS_URL)
    return _FileChannel(settings.DATA_FOLDER / "notices")


class _Sender:
    def __init__(self) -> None:
        self._quiet_until = 0.0

    def send(self, topics: Iterable[str]) -> None:
        if time.monotonic() < self._quiet_until:
            return
        try:
            _channel().publish(topics)
            self._quiet_until = 0.0
        except OSError as error:
            if not self._quiet_until:  # once for each outage
                logger.warning("Live updates are late until notices can be sent: %s", error)
            self._quiet_until = time.monotonic() + RETRY_SECONDS


_sender = cache(_Sender)

"""Tell the web processes that a topic has changed. A notice carries no data, and may be lost."""

import asyncio
import os
import zlib
from collections.abc import Callable, Collection, Iterable
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import NoReturn

from django.conf import settings
from django.db import transaction

from common import wakeups
from common.backoff import RETRY_SECONDS, Backoff, connection_errors, redis_options

OnChange = Callable[[Iterable[str]], None]


def notify(*topics: str) -> None:
    """Once the transaction commits. A failure never reaches the caller."""
    if topics:
        transaction.on_commit(lambda: _backoff().attempt(lambda: _channel().publish(topics)))


async def listen(watched: Collection[str], on_change: OnChange) -> NoReturn:
    """Report the topics that may have changed. While no notice can arrive, that is all of them."""
    while True:
        try:
            await _channel().listen(watched, on_change)
        except connection_errors():
            on_change(watched)
            await asyncio.sleep(RETRY_SECONDS)


class _RedisChannel:
    """It imports redis-py late, since that would cost an embedded league 7 MB."""

    NAME = "patience:notices"
    PING_SECONDS = 1

    def __init__(self, url: str) -> None:
        from redis import Redis

        self._url = url
        self._client = Redis.from_url(url, **redis_options())

    def publish(self, topics: Iterable[str]) -> None:
        self._client.publish(self.NAME, " ".join(topics))

    async def listen(self, watched: Collection[str], on_change: OnChange) -> NoReturn:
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
                    # Senders may still be backing off, and dropping notices.
                    asyncio.get_running_loop().call_later(RETRY_SECONDS, on_change, watched)


class _FileChannel:
    """A hash table in a file. A notice overwrites its topic's slot with random bytes.

    So a sender takes no lock and the file never grows. Topics that share a slot cost a spare read.
    """

    SLOTS, SLOT_BYTES = 4096, 8
    POLL_SECONDS, LONGEST_SLEEP_SECONDS = 0.02, 1

    def __init__(self, path: Path) -> None:
        self._file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)

    def publish(self, topics: Iterable[str]) -> None:
        for topic in topics:
            os.pwrite(self._file, os.urandom(self.SLOT_BYTES), self._slot(topic).start)
        wakeups.wake("notices")

    async def listen(self, watched: Collection[str], on_change: OnChange) -> NoReturn:
        with wakeups.listen_for("notices") or nullcontext() as listener:
            before = self._read()
            on_change(watched)
            while True:
                await asyncio.sleep(self.POLL_SECONDS)
                if listener:
                    await wakeups.woken(listener, self.LONGEST_SLEEP_SECONDS)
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


@cache
def _backoff() -> Backoff:
    return Backoff("Live updates are late until notices can be sent", connection_errors())

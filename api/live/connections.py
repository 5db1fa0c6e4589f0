"""One open socket: the messages that it may send, and its subscriptions."""

import asyncio
from contextlib import suppress
from typing import Any

import orjson
from django.db import InterfaceError, OperationalError

from api.live.broadcasts import Broadcaster
from api.live.topics import Topic
from common.asgi import Receive, Send
from common.json import to_json
from common.problems import Forbidden, NotFound, Problem, Unauthorized
from common.sockets import MAX_MESSAGE_BYTES, MAX_MESSAGES, TOO_FAST, Allowance, Close

MAX_TOPICS = 20
HEARTBEAT_SECONDS = 20
SEND_SECONDS = 10
CLOSE_SECONDS = 2

_USAGE = 'Send JSON text: {"subscribe": TOPIC, "token": TOKEN} or {"unsubscribe": TOPIC}.'
_GONE = (OSError, RuntimeError)  # ASGI's error for a send on a closed socket, and Uvicorn's


GOING_AWAY = Close(1001, "")
TOO_SLOW = Close(1008, f"Messages went unread for {SEND_SECONDS} s.")
TOO_BIG = Close(1009, f"A message may have {MAX_MESSAGE_BYTES} bytes at most.")
UNAVAILABLE = Close(1013, "The database is away. Try again.")


class Connection:
    def __init__(
        self, broadcaster: Broadcaster, address: str, receive: Receive, send: Send
    ) -> None:
        self._broadcaster, self._address = broadcaster, address
        self._receive, self._send = receive, send
        self._topics: dict[str, Topic] = {}
        self._unsent: dict[str | None, str] = {}  # the latest message of each topic
        self._has_unsent = asyncio.Event()
        self._messages = Allowance(MAX_MESSAGES)

    async def serve(self) -> None:
        self._schedule_heartbeat()
        tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._write())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._heartbeat.cancel()
            for task in tasks:
                task.cancel()
            for name in list(self._topics):
                self._unsubscribe(name)
        close = done.pop().result()
        with suppress(TimeoutError, *_GONE):
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._send({"type": "websocket.close", **close._asdict()})

    def offer(self, name: str | None, text: str) -> None:
        self._unsent[name] = text
        self._has_unsent.set()

    def end(self, name: str) -> None:
        self._unsubscribe(name)
        self._tell(name, code="not_found")

    def _tell(self, name: str | None, **fields: Any) -> None:
        self.offer(name, to_json({"topic": name, **fields}).decode())

    def _schedule_heartbeat(self) -> None:
        self._heartbeat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._beat)

    def _beat(self) -> None:
        self._unsent.setdefault(None, '{"heartbeat":true}')
        self._has_unsent.set()
        self._schedule_heartbeat()

    async def _write(self) -> Close:
        while True:
            await self._has_unsent.wait()
            self._has_unsent.clear()
            while self._unsent:
                text = self._unsent.pop(next(iter(self._unsent)))
                try:
                    async with asyncio.timeout(SEND_SECONDS):
                        await self._send({"type": "websocket.send", "text": text})
                except TimeoutError:
                    return TOO_SLOW
                except _GONE:
                    return GOING_AWAY

    async def _read(self) -> Close:
        while (message := await self._receive())["type"] == "websocket.receive":
            data = message.get("bytes") or (message.get("text") or "").encode()
            if len(data) > MAX_MESSAGE_BYTES:
                return TOO_BIG
            if not self._messages.spend():
                return TOO_FAST
            try:
                await self._obey(data)
            except (OperationalError, InterfaceError):
                return UNAVAILABLE
        return GOING_AWAY

    async def _obey(self, data: bytes) -> None:
        request: Any = None
        with suppress(orjson.JSONDecodeError):
            request = orjson.loads(data)
        match request:
            case {"subscribe": str(name)} if isinstance(request.get("token"), str | None):
                await self._subscribe(name, request.get("token"))
            case {"unsubscribe": str(name)}:
                self._unsubscribe(name)
            case _:
                self._tell(None, code="malformed_message", detail=_USAGE)

    async def _subscribe(self, name: str, secret: str | None) -> None:
        self._unsubscribe(name)
        try:
            if len(self._topics) >= MAX_TOPICS:
                raise Problem("too_many_topics", f"A socket may have {MAX_TOPICS} topics at most.")
            topic, viewer = await self._broadcaster.admit(name, secret, self._address)
        except NotFound:
            self._tell(name, code="not_found")
        except (Unauthorized, Forbidden) as refusal:
            self._tell(name, code="not_found", detail=refusal.detail)
        except Problem as refusal:
            self._tell(name, code=refusal.code, detail=refusal.detail, **refusal.extra)
        else:
            self._topics[name] = topic
            self._broadcaster.add(topic, self, viewer)

    def _unsubscribe(self, name: str) -> None:
        if topic := self._topics.pop(name, None):
            self._broadcaster.remove(topic, self)
            self._unsent.pop(name, None)

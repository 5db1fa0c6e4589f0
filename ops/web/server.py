"""The listening sockets, and the process that serves one of them."""

import asyncio
import gc
import socket
import sys
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from types import FrameType
from typing import Any, NoReturn

import uvicorn
from django.urls import resolve

from common.sockets import MAX_MESSAGE_BYTES
from ops import open_files

BACKLOG = 2048
# Longer than a proxy keeps an idle connection (Caddy: 120 s), or it might reuse one as we close it.
IDLE_SECONDS = 130
READ_SECONDS = 30
STOP_SECONDS = 3
UNSENT_BYTES = 128 * 1024  # that the kernel holds for one connection
_TCP_NOTSENT_LOWAT = 25  # Linux's number, which some builds of Python do not name


def listen(host: str, port: int, count: int) -> list[socket.socket]:
    """One for each process. Only Linux shares connections out among several."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    create = partial(socket.create_server, (host, port), family=family, backlog=BACKLOG)
    if sys.platform != "linux":
        return [create(dualstack_ipv6=host == "::")] * count
    listeners = [create(dualstack_ipv6=host == "::", reuse_port=True) for _ in range(count)]
    for each in listeners:  # connections inherit these, and the kernel drops a slow reader
        each.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, READ_SECONDS * 1000)
        each.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT, UNSENT_BYTES)
    return listeners


@cache
def configure() -> uvicorn.Config:
    """It loads the application, with every view."""
    application = import_module("config.asgi").application  # sets Django up
    resolve("/readyz")
    config = uvicorn.Config(
        application,
        loop="uvloop",
        http="ops.web.http:HttpProtocol",
        ws="ops.web.sockets:SocketProtocol",
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # it would cost each socket a compressor
        ws_ping_interval=None,  # the application sends heartbeats
        lifespan="off",
        proxy_headers=False,  # PATIENCE_PROXIES says which to believe
        server_header=False,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=STOP_SECONDS,
        log_config=None,
        log_level="error",  # any client can cause its warnings
        access_log=False,
    )
    config.load()
    return config


def serve(listener: socket.socket) -> None:
    server = Server(configure(), listener)
    gc.freeze()  # so that no request waits while the collector walks through all of Django
    server.run(sockets=[])


class Server(uvicorn.Server):
    """It accepts only the connections that it has files for. Further ones wait."""

    def __init__(self, config: uvicorn.Config, listener: socket.socket) -> None:
        super().__init__(config)
        self._listener = listener
        self._stop_asked = asyncio.Event()
        listener.setblocking(False)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        asyncio.get_running_loop().call_soon_threadsafe(self._stop_asked.set)

    async def main_loop(self) -> None:
        async with asyncio.TaskGroup() as group:
            accepting = group.create_task(self._accept())
            while not await self.on_tick(0):  # for the date; Uvicorn would wake ten times a second
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stop_asked.wait(), 1)
            accepting.cancel()

    async def _accept(self) -> NoReturn:
        loop, most = asyncio.get_running_loop(), open_files.shares().connections
        protocol: Any = self.config.http_protocol_class
        factory = partial(protocol, self.config, self.server_state, app_state={})
        while True:
            if accepted := await self._arrivals(most - len(self.server_state.connections)):
                opening = (loop.connect_accepted_socket(factory, each) for each in accepted)
                await asyncio.gather(*opening, return_exceptions=True)  # some have left already
            else:
                await asyncio.sleep(0.05)

    async def _arrivals(self, room: int) -> list[socket.socket]:
        """The next connection, and those that wait behind it."""
        accepted: list[socket.socket] = []
        with suppress(OSError):  # there is no other, or no file to spare
            if room > 0:
                accepted.append((await asyncio.get_running_loop().sock_accept(self._listener))[0])
            while len(accepted) < room:
                accepted.append(self._listener.accept()[0])
        return accepted

"""A slow link to a server on loopback. A browser's own throttling misses its service worker."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tests.support.servers import free_port


class Link:
    def __init__(self, server_port: int) -> None:
        self.round_trip_seconds = 0.0
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._server_port = server_port

    async def serve(self, is_listening: threading.Event, is_over: threading.Event) -> None:
        server = await asyncio.start_server(self._connect, "127.0.0.1", self.port)
        is_listening.set()
        await asyncio.to_thread(is_over.wait)
        server.close()

    async def _connect(self, asked: asyncio.StreamReader, reply: asyncio.StreamWriter) -> None:
        with suppress(asyncio.CancelledError):
            answered, ask = await asyncio.open_connection("127.0.0.1", self._server_port)
            await asyncio.gather(self._carry(asked, ask), self._carry(answered, reply))

    async def _carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        later = asyncio.get_running_loop().call_later
        with suppress(ConnectionError):
            while data := await source.read(2**20):
                later(self.round_trip_seconds / 2, sink.write, data)
        later(self.round_trip_seconds / 2, sink.close)


@contextmanager
def link_to(port: int) -> Iterator[Link]:
    link, is_listening, is_over = Link(port), threading.Event(), threading.Event()
    thread = threading.Thread(target=asyncio.run, args=[link.serve(is_listening, is_over)])
    thread.start()
    try:
        is_listening.wait(10)
        yield link
    finally:
        is_over.set()
        thread.join()

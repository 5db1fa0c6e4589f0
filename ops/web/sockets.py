"""Limits that Uvicorn's WebSocket lacks. The application sees only whole messages."""

import asyncio

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from common.sockets import MAX_MESSAGE_BYTES, MAX_MESSAGES, TOO_FAST, Allowance

MAX_FRAMES = 2 * MAX_MESSAGES  # in the same time, with pings and the parts of messages


class SocketProtocol(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.client = transport.get_extra_info("peername")[:2]  # even if it has just left
        self._frames = Allowance(MAX_FRAMES)

    def data_received(self, data: bytes) -> None:
        """A little at a time, since one read can hold 40,000 frames."""
        for start in range(0, len(data), MAX_MESSAGE_BYTES):
            if not self.transport.is_closing():
                super().data_received(data[start : start + MAX_MESSAGE_BYTES])

    def handle_events(self) -> None:
        if self._frames.spend(len(self.conn.events)):
            super().handle_events()
        else:
            self.conn.fail(*TOO_FAST)
            self.handle_parser_exception()  # sends that, and hangs up

    def send_receive_event_to_app(self) -> None:
        self.curr_msg_data_type = "bytes"  # Uvicorn would log a traceback for bad UTF-8
        super().send_receive_event_to_app()

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        if not self.writable.is_set():  # a close would wait for the reader
            self.transport.abort()

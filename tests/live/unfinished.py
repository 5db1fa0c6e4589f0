"""Sockets to a league on loopback that begin a huge message and never end it."""

import socket
from contextlib import ExitStack, contextmanager, suppress

from websockets.frames import Frame, Opcode

HANDSHAKE = (
    b"GET /api/v1/live HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
MEBIBYTE = bytes(2**20)
# The header of a masked text frame of 61 MiB, and all but the last of them.
A_HUGE_FRAME = [b"\x81\xff" + (61 * 2**20).to_bytes(8) + bytes(4), *[MEBIBYTE] * 60]


def frame(opcode: Opcode, data: bytes = b"", fin: bool = True) -> bytes:
    return Frame(opcode, data, fin).serialize(mask=True)


@contextmanager
def unfinished_messages(port, count=200, pieces=A_HUGE_FRAME):
    """Each socket sends the pieces, for as long as the server takes them."""
    with ExitStack() as stack:
        sockets = []
        for _ in range(count):
            each = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=30))
            each.sendall(HANDSHAKE)
            assert each.recv(4096).startswith(b"HTTP/1.1 101")
            with suppress(ConnectionError):
                for piece in pieces:
                    each.sendall(piece)
            sockets.append(each)
        yield sockets


def is_closed(client, seconds=10):
    """By the server. What it sent first is thrown away."""
    client.settimeout(seconds)
    try:
        with suppress(ConnectionError):
            while client.recv(65536):
                pass
    except TimeoutError:
        return False
    return True

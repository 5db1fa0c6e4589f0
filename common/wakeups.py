"""Wake another process of an embedded league, so that it need not poll.

These are Linux's abstract sockets, which leave no file behind. Each name has one listener. Any
other, and every one on macOS, gets none and polls.
"""

import asyncio
import socket
import sys
from contextlib import suppress

from django.conf import settings


def wake(name: str) -> None:
    """Nobody may be listening, or the listener may have wake-ups enough."""
    if sys.platform == "linux":
        with suppress(OSError), _new_socket() as sender:
            sender.sendto(b"!", _address(name))


def listen_for(name: str) -> socket.socket | None:
    """It is readable from a `wake` until a `clear`."""
    if sys.platform == "linux":
        listener = _new_socket()
        with suppress(OSError):
            listener.bind(_address(name))
            return listener
        listener.close()
    return None


async def woken(listener: socket.socket, within_seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(within_seconds):
            await asyncio.get_running_loop().sock_recv(listener, 1)
    clear(listener)


def clear(listener: socket.socket) -> None:
    with suppress(BlockingIOError):
        while listener.recv(1):
            pass


def _new_socket() -> socket.socket:
    return socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK)


def _address(name: str) -> str:
    folder = settings.DATA_FOLDER.stat()
    return f"\0patience-{folder.st_dev}-{folder.st_ino}-{name}"

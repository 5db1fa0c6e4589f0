"""What a server must have to itself: its port and its data folder."""

import fcntl
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Taken(Exception):
    """Says what cannot be had, and why, in one line."""


@contextmanager
def claim_port(host: str, port: int) -> Iterator[None]:
    """On Linux the web server shares a port with any other that asks, so it would not tell us.

    We listen for a moment as a test. Then a socket that is bound but never listens holds the
    port: it admits our web server, and fails the same test for anyone who comes later.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.socket(family) as placeholder:
        try:
            socket.create_server((host, port), family=family).close()
            if sys.platform == "linux":
                placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
                placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
                placeholder.bind((host, port))
                placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, False)
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "Unknown host"
            raise Taken(
                f"Cannot listen on {host} port {port}: {reason}. Try another --port or --host."
            ) from None
        yield


@contextmanager
def claim_folder(folder: Path) -> Iterator[None]:
    with (folder / "serve.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Taken(f"A server is using {folder}. Stop it first.") from None
        yield

"""Keep a second server off this one's port and data folder."""

import fcntl
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click


@contextmanager
def reserve_port(host: str, port: int) -> Iterator[None]:
    """Web processes set SO_REUSEPORT on Linux, so they would share a busy port without an error.

    A plain listen tests that the port is free. Then a socket that is bound but never listens
    reserves it: our own can still bind, while that test fails for any later server.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.socket(family) as placeholder:
        os.register_at_fork(after_in_child=placeholder.close)  # so that it ends with this process
        try:
            socket.create_server((host, port), family=family).close()
            if sys.platform == "linux":
                placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
                placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
                placeholder.bind((host, port))
                placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, False)
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "Unknown host"
            raise click.ClickException(
                f"Cannot listen on {host} port {port}: {reason}. Try another --port or --host."
            ) from None
        yield


@contextmanager
def lock_folder(folder: Path) -> Iterator[None]:
    with (folder / "serve.lock").open("w") as lock:
        os.register_at_fork(after_in_child=lock.close)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise click.ClickException(f"A server is using {folder}. Stop it first.") from None
        yield

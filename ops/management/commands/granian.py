import asyncio
import copy
import gc
import os
import shutil
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.urls import resolve
from django.utils.module_loading import import_string
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server import Server

from ops import open_files
from ops.supervisor import die_with

APPLICATION = "config.asgi.application"
HEADER_SECONDS = 30  # also how long an idle connection is kept
READ_SECONDS = 30
UNSENT_BYTES = 128 * 1024  # that the kernel holds for one connection


class Command(BaseCommand):
    help = "Run the production web server alone, with no workers and no beat."
    requires_system_checks = []  # they would import the metrics before these have their folder

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", default=8000, type=int)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        open_files.raise_limit()
        server = Server(
            APPLICATION,
            address=host if ":" in host else socket.gethostbyname(host),
            port=port,
            interface=Interfaces.ASGINL,
            http=HTTPModes.http1,  # while it waits to learn the version, there is no deadline
            http1_settings=HTTP1Settings(header_read_timeout=HEADER_SECONDS * 1000),
            workers=settings.WEB_WORKERS,
            backpressure=open_files.shares().connections,  # further connections wait
            respawn_failed_workers=True,
            workers_kill_timeout=3,
            log_level=LogLevels.warning,
            log_dictconfig=copy.deepcopy(settings.LOGGING),
        )
        with _shared_metrics(host, port):
            import_string(APPLICATION)  # before the fork, so that a new process serves at once
            resolve("/readyz")  # imports every view
            gc.freeze()  # so that no request waits while the collector walks through all of Django
            server.serve(target_loader=partial(_start_web_process, os.getpid()), wrap_loader=False)


@contextmanager
def _shared_metrics(host: str, port: int) -> Iterator[None]:
    """Their files are memory-mapped, and on a full disk a write to one would raise SIGBUS."""
    parent = Path("/dev/shm" if os.access("/dev/shm", os.W_OK) else tempfile.gettempdir())
    prefix = f"patience-metrics-{host}-{port}-"
    for left_by_a_crash in parent.glob(f"{prefix}*"):
        shutil.rmtree(left_by_a_crash, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=prefix, dir=parent) as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        yield


def _start_web_process(parent: int) -> Any:
    die_with(parent)
    if sys.platform == "linux":
        asyncio.get_event_loop().call_soon(_drop_slow_readers)  # once the port is open
    return import_string(APPLICATION)


def _drop_slow_readers() -> None:
    """Granian cannot hang up on a reader, so the kernel does. Connections inherit these options."""
    for number in map(int, os.listdir("/proc/self/fd")):  # noqa: PTH208
        with suppress(OSError), socket.fromfd(number, socket.AF_INET, socket.SOCK_STREAM) as each:
            if each.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN):
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, READ_SECONDS * 1000)
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, UNSENT_BYTES)

import copy
import gc
import os
import resource
import shutil
import socket
import tempfile
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.urls import resolve
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from ops.keep_alive import with_safe_keep_alive
from ops.supervisor import die_with

THREADS = 4  # each has a database connection of its own
OPEN_FILES = 10_240  # the most that macOS allows
SPARE_FILES = 128  # for databases, static files and imports
_this_thread = threading.local()


class Command(BaseCommand):
    help = "Run the production web server alone, with no workers and no beat."
    requires_system_checks = []  # they would import the metrics before these have their folder

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", default=8000, type=int)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        open_files = _raise_open_file_limit()
        server = Server(
            settings.WSGI_APPLICATION,
            address=host if ":" in host else socket.gethostbyname(host),
            port=port,
            interface=Interfaces.WSGI,
            websockets=False,
            workers=settings.WEB_WORKERS,
            backpressure=max(1, open_files - SPARE_FILES),  # further connections wait
            blocking_threads=THREADS,
            blocking_threads_idle_timeout=600,
            respawn_failed_workers=True,
            workers_kill_timeout=3,
            log_level=LogLevels.warning,
            log_dictconfig=copy.deepcopy(settings.LOGGING),
        )
        with _shared_metrics(host, port):
            get_internal_wsgi_application()  # before the fork, so that a new process serves at once
            resolve("/readyz")  # imports every view
            gc.freeze()  # so that no request waits while the collector walks through all of Django
            server.serve(target_loader=partial(_start_web_process, os.getpid()), wrap_loader=False)


def _raise_open_file_limit() -> int:
    """The usual soft limit is 1,024, and each browser opens six connections."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    limit = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    if 0 <= soft < limit:
        resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
    return limit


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


def _start_web_process(parent: int) -> WSGIApplication:
    die_with(parent)
    connection_created.connect(_close_with_thread)
    return with_safe_keep_alive(get_internal_wsgi_application())


def _close_with_thread(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Granian retires idle threads. Their connections would pile up until a full collection."""
    _this_thread.marker = marker = threading.Event()
    weakref.finalize(marker, connection.connection.close)

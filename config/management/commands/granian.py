import copy
import gc
import os
import shutil
import socket
import threading
import weakref
from functools import partial
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management.base import BaseCommand, CommandParser
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.urls import resolve
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from config.keep_alive import with_safe_keep_alive
from config.supervisor import die_with

THREADS = 4  # each has a database connection of its own
_this_thread = threading.local()


class Command(BaseCommand):
    help = "Run the production web server alone, with no workers and no beat."
    requires_system_checks = []  # they would import the metrics before these have their folder

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", default=8000, type=int)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        _share_metrics(port)
        _application()  # loaded before the fork, so that a new process serves at once
        gc.freeze()  # so that no request waits while the collector walks through all of Django
        server = Server(
            settings.WSGI_APPLICATION,
            address=host if ":" in host else socket.gethostbyname(host),
            port=port,
            interface=Interfaces.WSGI,
            websockets=False,
            workers=settings.WEB_WORKERS,
            blocking_threads=THREADS,
            blocking_threads_idle_timeout=600,
            respawn_failed_workers=True,
            workers_kill_timeout=3,
            log_level=LogLevels.warning,
            log_dictconfig=copy.deepcopy(settings.LOGGING),
        )
        server.serve(target_loader=partial(_start_web_process, os.getpid()), wrap_loader=False)


def _share_metrics(port: int) -> None:
    folder = settings.DATA_FOLDER / "metrics" / f"{socket.gethostname()}-{port}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)


def _application() -> WSGIHandler:
    from config.wsgi import application

    resolve("/readyz")  # imports every view
    return application


def _start_web_process(parent: int) -> WSGIApplication:
    die_with(parent)
    connection_created.connect(_close_with_thread)
    return with_safe_keep_alive(_application())


def _close_with_thread(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Granian retires idle threads. Their connections would pile up until a full collection."""
    _this_thread.marker = marker = threading.Event()
    weakref.finalize(marker, connection.connection.close)

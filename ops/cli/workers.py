"""Celery's workers and beat, as `patience serve` runs them in its children.

Each function imports what it needs, so that the other commands load no Django. What a fork finds
loaded already is not loaded again.
"""

import gc
import logging
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from importlib import import_module
from threading import Thread

logger = logging.getLogger(__name__)

# What every worker would otherwise import for itself, after the fork.
SHARED_MODULES = ("celery.apps.worker", "celery.worker.consumer")


@cache
def load_application() -> None:
    import django
    from celery import current_app
    from django.conf import settings
    from django.db import connection

    if connection.vendor == "sqlite":
        sys.modules["psycopg"] = None  # type: ignore[assignment]  # or DRF would load its 10 MB
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # `prepare` runs Django's checks
    gc.disable()  # imports leave little garbage, and looking for it slows them
    django.setup()
    current_app.loader.import_default_modules()
    for name in SHARED_MODULES:
        import_module(name)
    import_module("kombu.transport.redis" if settings.REDIS_URL else "ops.embedded_broker")
    gc.enable()


def load_solver() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would start threads that the solver never uses
    load_application()
    warm_up_solver()


@cache  # a worker that is forked later finds it done, and goes on sharing the memory
def warm_up_solver() -> None:
    from cardrules import solver

    solver.warm_up()


def run_worker(name: str, port: int) -> None:
    """Its name lists its queues, and beat if it runs that too."""
    from celery import current_app, signals
    from celery.utils.nodenames import host_format

    load_solver()
    queues = name.removesuffix(",beat").split(",")
    if name.endswith(",beat"):
        signals.worker_ready.connect(_start_beat)
    with _database_kept_open():
        current_app.Worker(
            hostname=host_format(f"{queues[0]}-{port}@%h"),
            queues=queues,
            pool_cls="solo",
            loglevel="WARNING",
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        ).start()


def _start_beat(**_: object) -> None:
    """In a thread, since a process costs 20 MB. If it ends, so does the worker: both restart."""
    from celery import beat, current_app

    def run() -> None:
        try:
            beat.Service(current_app, scheduler_cls=current_app.conf.beat_scheduler).start()
        except Exception:
            logger.exception("Beat failed")
        os._exit(1)

    Thread(target=run, name="beat", daemon=True).start()


@contextmanager
def _database_kept_open() -> Iterator[None]:
    """SQLite deletes its WAL index with the last connection. On a full disk no read could go on."""
    from django.db import connection

    with ExitStack() as stack:
        if connection.vendor == "sqlite":
            database = sqlite3.connect(connection.settings_dict["NAME"])
            stack.enter_context(closing(database)).execute("PRAGMA user_version")
        yield

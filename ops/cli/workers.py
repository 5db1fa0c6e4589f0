"""Celery's workers and beat, as `patience serve` runs them in its children.

Each function imports what it needs, so that the other commands load no Django. What a fork finds
loaded already is not loaded again.
"""

import gc
import logging
import mmap
import os
import re
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from ctypes import CDLL, c_size_t, c_void_p
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import Any

from ops.supervisor import Child, Supervisor

logger = logging.getLogger(__name__)

# What the children would otherwise each import for themselves, after the fork.
SHARED_MODULES = (
    *("ops.management.database", "ops.web.processes"),
    *("celery.apps.worker", "celery.worker.components", "celery.worker.strategy"),
)
# DRF loads these if they are installed: 7 MB, for features that we do not use.
DRF_EXTRAS = {"jinja2", "pygments", "requests"}


@cache
def load_application() -> None:
    """A fork copies each page that it writes to, so all that can be done once is done here."""
    import django
    from celery import current_app
    from django.conf import settings
    from django.db import connection

    if connection.vendor == "sqlite":
        sys.modules["psycopg"] = None  # type: ignore[assignment]  # or the admin would load 10 MB
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # `prepare` runs Django's checks
    gc.disable()  # imports leave little garbage, and looking for it slows them
    django.setup()
    _import_without_extras("rest_framework.test")  # the schema generator needs it
    for name in SHARED_MODULES:
        import_module(name)
    import_module("kombu.transport.redis" if settings.REDIS_URL else "ops.embedded_broker")
    current_app.loader.init_worker()
    current_app.finalize()
    gc.enable()


def _import_without_extras(name: str) -> None:
    hidden = DRF_EXTRAS - sys.modules.keys()
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    import_module(name)
    for each in hidden:
        del sys.modules[each]


def load_solver() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would start threads that the solver never uses
    load_application()
    warm_up_solver()


@cache  # a worker that is forked later finds it done, and goes on sharing the memory
def warm_up_solver() -> None:
    from cardrules import solver

    solver.warm_up()
    if sys.platform == "linux":
        _release_libraries()


def _release_libraries() -> None:
    """Loading the kernels has read in 80 MB of LLVM and NumPy, of which running them uses little.

    A part of a library that nothing has written to comes back from its file when it is needed.
    """
    parts = re.findall(
        r"^(\w+)-(\w+) r-.*\.so\b.*\n(?:.*\n)*?Anonymous: +(\d+)",
        Path("/proc/self/smaps").read_text(errors="replace"),
        re.MULTILINE,
    )
    for start, end, written in parts:
        if written == "0":
            address, size = int(start, 16), int(end, 16) - int(start, 16)
            CDLL(None).madvise(c_void_p(address), c_size_t(size), mmap.MADV_DONTNEED)


def run_workers(port: int, on_loaded: Callable[[], object]) -> None:
    """Become the worker that verifies, with beat. It first forks the other, to share one Numba.

    Both are killed outright at the end: an unfinished job is still a row, and is done again.
    """
    from celery import signals

    load_solver()
    on_loaded()
    jobs = Child("jobs", partial(_run_jobs_worker, port), niceness=5)
    jobs.start()
    Thread(target=Supervisor().supervise, args=([jobs],), name="supervisor", daemon=True).start()
    signals.worker_ready.connect(_start_beat)
    _run_worker(f"verify-{port}", queues=["verify"], pool_cls="solo")


def _run_jobs_worker(port: int) -> None:
    """It takes every message at once, or those waiting for a busy queue would hold up the rest."""
    pool = "ops.worker_pool:ThreadPerQueue"
    _run_worker(f"jobs-{port}", exclude_queues=["verify"], pool_cls=pool, prefetch_multiplier=0)


def _run_worker(name: str, **options: Any) -> None:
    from celery import current_app
    from celery.utils.nodenames import host_format

    load_solver()
    with _database_kept_open():
        current_app.Worker(
            hostname=host_format(f"{name}@%h"),
            loglevel="WARNING",
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
            **options,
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

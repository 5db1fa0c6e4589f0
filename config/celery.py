"""The Celery app. Work waits in the database; a message only tells a worker to look."""

import ctypes
import logging
import platform
import ssl
import warnings
from typing import Any

from celery import Celery, signals
from celery.exceptions import SecurityWarning
from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections
from kombu import Queue
from kombu.transport import TRANSPORT_ALIASES

from common.environment import load_settings
from common.jobs.queues import STALE_AFTER_SECONDS, declared_tasks
from ops.cli.workers import warm_up_solver
from ops.logs import OncePerOutage, formatter

logger = logging.getLogger(__name__)
_LIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8

load_settings()
TRANSPORT_ALIASES["embedded"] = "ops.embedded_broker:Transport"
# Celery's warning about running as root is for pickled messages. Ours are JSON.
warnings.filterwarnings("ignore", category=SecurityWarning)

tasks = declared_tasks()
app = Celery("patience")
app.conf.update(
    broker_url=settings.REDIS_URL or "embedded://localhost",
    broker_transport_options={
        "socket_connect_timeout": 5,
        "socket_timeout": 10,
        "socket_keepalive": True,
        "polling_interval": 5,  # the longest that a worker waits for a message before it asks again
        # Sweeps make redelivery needless, and an ack that times out would keep the worker's one
        # prefetch slot taken for ever.
        "ack_emulation": False,
    },
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_queues=[Queue(name, routing_key=name) for name in sorted({task.queue for task in tasks})],
    task_routes={task.name: {"queue": task.queue} for task in tasks},
    task_default_queue="deals",
    task_ignore_result=True,
    CELERY_DB_REUSE_MAX=1000,  # tasks; connecting costs several times as much as most of them
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=bool(settings.REDIS_URL),
    worker_cancel_long_running_tasks_on_connection_loss=True,  # else it warns of a change to come
    beat_scheduler="common.jobs.sweeps:Scheduler",
    beat_schedule={
        task.name: {
            "task": task.name,
            "schedule": task.sweep_seconds,
            "options": {"expires": max(task.sweep_seconds, STALE_AFTER_SECONDS)},
        }
        for task in tasks
    },
)
if settings.REDIS_URL.lower().startswith("rediss:"):  # else kombu would accept any certificate
    app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
app.set_default()
app.autodiscover_tasks()


@signals.worker_init.connect
def share_one_heap(**_: Any) -> None:
    """Before any thread has a heap of its own, which `release_memory` could not shrink."""
    if _LIBC:
        _LIBC.mallopt(_M_ARENA_MAX, 1)


@signals.worker_init.connect
def check_schema(**_: Any) -> None:
    from ops.management.database import exit_on_later_schema

    exit_on_later_schema()


@signals.worker_init.connect
def load_solver(sender: Any, **_: Any) -> None:
    """Before the pool forks and before the first task, so that no result waits for a compiler."""
    # A worker that only sends webhooks never solves, and the solver is most of a worker's memory.
    if set(sender.app.amqp.queues.consume_from) != {"webhooks"}:
        warm_up_solver()


@signals.task_prerun.connect
def replace_broken_connection(task: Any, **_: Any) -> None:
    if not task.request.is_eager:
        close_old_connections()


@signals.task_postrun.connect
def release_memory(**_: Any) -> None:
    """glibc would keep the solver's freed tables, tens of megabytes, for the worker's life."""
    if _LIBC:
        _LIBC.malloc_trim(0)


@signals.worker_ready.connect
@signals.task_postrun.connect
@signals.after_task_publish.connect
def touch_heartbeat_file(**_: Any) -> None:
    """Beat sends to every queue each minute at least, so an old file means a stuck process."""
    if settings.HEARTBEAT_FILE:
        settings.HEARTBEAT_FILE.touch()


@signals.after_setup_logger.connect
@signals.after_setup_task_logger.connect
def use_our_log_format(logger: logging.Logger, **_: Any) -> None:
    for handler in logger.handlers:
        handler.setFormatter(formatter(settings.LOG_FORMAT))
        handler.addFilter(OncePerOutage())


@signals.task_failure.connect
def log_failure(sender: Any, exception: Exception, **_: Any) -> None:
    """In place of Celery's own line, which quotes the exception and so might show a deck."""
    if isinstance(exception, OperationalError | InterfaceError):
        logger.error("%s found the database unavailable: %s", sender.name, exception)
    else:
        logger.error("%s failed", sender.name, exc_info=exception)

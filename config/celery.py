"""The Celery app. Work waits in the database; a message only tells a worker to look."""

import os
from typing import Any

from celery import Celery, signals
from django.conf import settings
from kombu import Queue

from common.doorbell import Bell

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

QUEUES = tuple(dict.fromkeys(bell.queue for bell in Bell))


def _broker() -> dict[str, Any]:
    if settings.REDIS_URL:
        return {"broker_url": settings.REDIS_URL}
    from config import embedded_broker

    return embedded_broker.celery_settings()


app = Celery("patience")
app.conf.update(
    **_broker(),
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_queues=[Queue(name) for name in QUEUES],
    task_routes={bell.task: {"queue": bell.queue} for bell in Bell},
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=bool(settings.REDIS_URL),
    worker_proc_alive_timeout=120,
    beat_scheduler="celery.beat:Scheduler",  # every task is safe to repeat: no state to keep
    beat_schedule={
        bell.task: {
            "task": bell.task,
            "schedule": bell.sweep_seconds,
            "options": {"expires": bell.sweep_seconds},
        }
        for bell in Bell
    },
)
app.set_default()
app.autodiscover_tasks()


@signals.worker_init.connect
def compile_solver(**_: Any) -> None:
    from cardrules import solver

    solver.warm_up()

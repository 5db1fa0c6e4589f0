"""Beat's scheduler. It enqueues a task only when that may have work, so an idle league rests.

Work appears when something is written, or when the clock reaches a stored time. The database says
cheaply whether anything was written, and each task says which times it waits for.
"""

import logging
import time
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from celery import beat
from django.db import close_old_connections, connection
from django.db.models import QuerySet
from django.utils import timezone

from common.backoff import Backoff
from common.db.sql import run_sql

logger = logging.getLogger(__name__)


def earliest(rows: QuerySet[Any], field: str = "due_at") -> list[datetime]:
    """The first of their times, if any has one."""
    timed = rows.filter(**{f"{field}__isnull": False})
    return list(timed.order_by(field).values_list(field, flat=True)[:1])


def now_if_any(rows: QuerySet[Any]) -> list[datetime]:
    return [timezone.now()] if rows.exists() else []


def league_version() -> object:
    """It changes when another connection commits a write, and on the minute.

    Midnight, the end of grace and people's chosen hours are all on the minute.
    """
    is_sqlite = connection.vendor == "sqlite"
    written = run_sql("PRAGMA data_version" if is_sqlite else "SELECT pg_current_snapshot()::text")
    return written, time.time() // 60


@dataclass
class Sweep:
    task: Any  # as `Task.implement` has registered it
    version: object = None
    times: list[datetime] | None = None  # read once for each version

    def is_needed(self, version: object) -> bool:
        if version != self.version:
            self.version, self.times = version, None
            if self.task.follows_changes:
                return True
        if self.times is None:
            self.times = self.task.due_times()
        return any(moment <= timezone.now() for moment in self.times)


class Scheduler(beat.Scheduler):
    """Every task is safe to repeat, so it stores nothing."""

    def setup_schedule(self) -> None:
        self.merge_inplace(self.app.conf.beat_schedule)
        self._sweeps = {name: Sweep(self.app.tasks[name]) for name in self.schedule}
        self._ticks = 0
        # No fault in one task's times may stop the others' sweeps.
        self._reading = Backoff("Could not tell what is due, so all tasks are swept", (Exception,))

    def tick(self, *_: Any, **__: Any) -> float:
        self._ticks += 1
        schedule = self.app.conf.beat_schedule
        turns = [name for name, each in schedule.items() if self._ticks % each["schedule"] == 0]
        if not self._reading.attempt(lambda: self._drop_needless(turns)):
            close_old_connections()
            for sweep in self._sweeps.values():
                sweep.version = None
        for name in turns:
            # So that the sweeps which wait behind a long task lead to one run, not one each.
            entry = self.schedule[name]
            entry.options = {**(entry.options or {}), "headers": {"sent_at": time.time()}}
            try:
                self.apply_async(entry, self.producer, advance=False)
            except beat.SchedulingError as error:
                logger.error("Could not sweep: %s", error)
                self._sweeps[name].version = None
        return 1

    def _drop_needless(self, names: list[str]) -> None:
        version = league_version()
        names[:] = [name for name in names if self._sweeps[name].is_needed(version)]

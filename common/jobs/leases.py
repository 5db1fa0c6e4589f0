"""Background work is a row that is due. Workers lease rows, so a dead worker loses nothing."""

import logging
from collections.abc import Callable
from datetime import timedelta
from itertools import takewhile
from typing import ClassVar, TypeVar

from django.db import models, transaction
from django.utils import timezone

from common.jobs.failures import succeeds

logger = logging.getLogger(__name__)

BATCH = 200
MAX_TRIES = 5
RETRY_AFTER = timedelta(seconds=2)


class Job(models.Model):
    due_at = models.DateTimeField(null=True, blank=True, default=timezone.now)
    tries = models.PositiveSmallIntegerField(default=0)

    # How long a worker may stay silent before another takes over.
    lease: ClassVar[timedelta] = timedelta(minutes=1)

    class Meta:
        abstract = True
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="%(class)s_due"
            )
        ]

    def run_again(self, after: timedelta = timedelta(), **progress: object) -> None:
        """End one batch of a long job. It stores how far it got, and goes behind the other jobs."""
        this = type(self)._default_manager.filter(pk=self.pk)
        this.update(due_at=timezone.now() + after, tries=0, **progress)

    def give_up(self) -> None:
        """Set aside a job that keeps failing, so that it blocks nothing."""
        type(self)._default_manager.filter(pk=self.pk).update(due_at=None)


AnyJob = TypeVar("AnyJob", bound=Job)


def work_on_next(model: type[AnyJob], work: Callable[[AnyJob], None], **among: object) -> bool:
    """Do the job that has waited longest. False if none was due.

    `work` must clear `due_at`, delete the row, or call `run_again`.
    """
    return work_on_batch(model, lambda jobs: work(jobs[0]), size=1, **among)


def work_on_batch(
    model: type[AnyJob], work: Callable[[list[AnyJob]], None], size: int, **among: object
) -> bool:
    if not (jobs := _claim(model, size, **among)):
        return False
    ids = [job.pk for job in jobs]
    if jobs[0].tries >= MAX_TRIES:
        logger.error("Giving up on %s %s", model.__name__, ids)
        jobs[0].give_up()
        return True
    if not succeeds(f"{model.__name__} {ids}", lambda: work(jobs)):
        unfinished = model._default_manager.filter(pk__in=ids, due_at__isnull=False)
        unfinished.update(due_at=timezone.now() + RETRY_AFTER)
    return True


@transaction.atomic
def _claim(model: type[AnyJob], size: int, **among: object) -> list[AnyJob]:
    now = timezone.now()
    due = model._default_manager.filter(due_at__lte=now, **among).order_by("due_at")
    waiting = list(due.select_for_update(skip_locked=True)[:size])
    # One failure is likely a worker's death. After two, each job goes alone to find the culprit.
    jobs = list(takewhile(lambda job: job.tries < 2, waiting)) or waiting[:1]
    model._default_manager.filter(pk__in=[job.pk for job in jobs]).update(
        due_at=now + model.lease, tries=models.F("tries") + 1
    )
    return jobs

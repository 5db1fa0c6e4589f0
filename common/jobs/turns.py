"""Solver jobs, which take a millisecond or many seconds, and nobody knows which beforehand.

Each is first tried with a small node budget. One that this does not settle is deferred to the
queue for long work, and done again there with the whole budget. On both, players take turns.
"""

from collections.abc import Callable
from datetime import datetime
from typing import TypeVar

from django.db import models
from django.utils import timezone

from common.jobs.leases import Job, work_on_next
from common.jobs.queues import Task
from common.jobs.sweeps import earliest

FIRST_BUDGET = 600_000  # nodes: a sixth of a second at most
ANONYMOUS = -1  # all who are not signed in share one turn


class SolverJob(Job):
    # Not a foreign key: deals and reviews are shared, and forget who asked once they are done.
    asked_by = models.BigIntegerField(null=True, editable=False, help_text="A player's id.")
    deferred_at = models.DateTimeField(null=True, editable=False)

    class Meta(Job.Meta):
        abstract = True

    def give_up(self) -> None:
        type(self)._default_manager.filter(pk=self.pk).update(due_at=None, asked_by=None)


AnySolverJob = TypeVar("AnySolverJob", bound=SolverJob)


def first_due(*kinds: type[SolverJob], deferred: bool = False) -> list[datetime]:
    waiting = (kind._default_manager.filter(deferred_at__isnull=not deferred) for kind in kinds)
    return [moment for jobs in waiting for moment in earliest(jobs)]


def try_next(
    model: type[AnySolverJob], work: Callable[[AnySolverJob, int], None], defer_to: Task
) -> bool:
    """`work` gets the small budget, and leaves the job due unless that gave an exact answer."""

    def try_first(job: AnySolverJob) -> None:
        work(job, FIRST_BUDGET)
        unsettled = model._default_manager.filter(pk=job.pk, due_at__isnull=False)
        if unsettled.update(deferred_at=(now := timezone.now()), due_at=now, tries=0):
            defer_to.enqueue()

    return _take_turn(model, try_first, deferred_at__isnull=True)


def finish_next(model: type[AnySolverJob], work: Callable[[AnySolverJob], None]) -> bool:
    """Do a deferred job. `work` must clear `due_at`."""
    return _take_turn(model, work, deferred_at__isnull=False)


def _take_turn(
    model: type[AnySolverJob], work: Callable[[AnySolverJob], None], **among: object
) -> bool:
    """After a player's job, their others go to the back of the queue."""

    def take_turn(job: AnySolverJob) -> None:
        work(job)
        if job.asked_by:
            jobs, now = model._default_manager, timezone.now()
            jobs.filter(pk=job.pk, due_at=None).update(asked_by=None)
            jobs.filter(asked_by=job.asked_by, due_at__lte=now, **among).update(due_at=now)

    return work_on_next(model, take_turn, **among)

from datetime import datetime, timedelta

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from common.jobs.leases import Job

RETRY_AFTER = timedelta(hours=1)
OVERDUE_AFTER = timedelta(hours=3)


class BackupJob(Job):
    """One row: when the next backup is due, and how the last went. Every host can read it."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    requested_at = models.DateTimeField(null=True, blank=True, help_text="By Back up now.")
    succeeded_at = models.DateTimeField(null=True, blank=True)
    error = models.TextField(blank=True, help_text="Of the last try.")

    lease = timedelta(minutes=30)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_backup_job")]

    def __str__(self) -> str:
        return "the backup"

    @property
    def problem(self) -> str:
        if not self.error and self.due_at and self.due_at < timezone.now() - OVERDUE_AFTER:
            return gettext_noop(
                "It is overdue: the disk is full, or the worker for “deals” is not running."
            )
        return self.error

    def succeed(self, next_at: datetime) -> None:
        self._end(next_at, succeeded_at=timezone.now(), error="")

    def fail(self, error: str) -> None:
        self._end(timezone.now() + RETRY_AFTER, error=error)

    def give_up(self) -> None:
        """Unlike other jobs, it is never set aside."""
        self.fail(gettext_noop("It keeps stopping part of the way. The workers' log says why."))

    @transaction.atomic
    def _end(self, next_at: datetime, **outcome: object) -> None:
        """A request that came meanwhile stays due."""
        BackupJob.objects.update(tries=0, **outcome)
        unchanged = BackupJob.objects.filter(requested_at=self.requested_at)
        unchanged.update(due_at=next_at, requested_at=None)

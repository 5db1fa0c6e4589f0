"""The backup that a worker makes each night, or when an administrator asks."""

import logging
from datetime import datetime, time, timedelta
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from backup.archive import BackupError
from backup.folder import Reason, back_up
from backup.models import BackupJob
from backup.queues import BACK_UP
from common.jobs.leases import work_on_next
from common.language import speaking
from league.settings import league_language, local_time
from players.models import Player

logger = logging.getLogger(__name__)

NIGHT = time(3)  # in the league's zone


def backup_job() -> BackupJob | None:
    """None if backups are off."""
    return (BackupJob.objects.first() or BackupJob()) if settings.BACKUPS_FOLDER else None


def request_backup() -> None:
    now = timezone.now()
    BackupJob.objects.update_or_create(defaults={"due_at": now, "requested_at": now, "tries": 0})
    BACK_UP.enqueue()


def back_up_if_due() -> None:
    """An empty league has none, so one that has lost its database never prunes its backups."""
    if settings.BACKUPS_FOLDER and Player.objects.exists():
        BackupJob.objects.get_or_create()
        work_on_next(BackupJob, partial(_run, settings.BACKUPS_FOLDER))


def _run(folder: Path, job: BackupJob) -> None:
    try:
        with speaking(league_language()):  # the admin shows why it failed
            back_up(folder, Reason.REQUESTED if job.requested_at else Reason.NIGHTLY)
    except (BackupError, DatabaseError) as error:
        reason = str(error).partition("\n")[0]
        logger.error("The backup failed: %s", reason)
        job.fail(reason)
    else:
        job.succeed(_next_night())


def _next_night() -> datetime:
    now = local_time()
    tonight = datetime.combine(now.date(), NIGHT, now.tzinfo)
    return tonight if tonight > now else tonight + timedelta(days=1)

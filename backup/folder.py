"""The folder of automatic backups. Only files with names like ours are listed or deleted."""

import io
import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_noop

from backup.archive import BackupError, write_backup
from common.files import file_lock
from common.language import translate as _

NEWEST_KEPT, DAYS_KEPT, WEEKS_KEPT = 3, 7, 4
RESERVE_BYTES = 200 * 1024 * 1024  # of the disk, left for the league itself


class Reason(StrEnum):
    NIGHTLY = gettext_noop("nightly")
    REQUESTED = gettext_noop("requested")
    UPGRADE = gettext_noop("before-upgrade")


_STAMP = "%Y-%m-%dT%H%M%SZ"
_NAME = re.compile(rf"league-(\d{{4}}-\d\d-\d\dT\d{{6}}Z)-({'|'.join(Reason)})\.gz")


@dataclass(frozen=True, order=True)
class Backup:
    made_at: datetime
    reason: Reason
    path: Path
    size: int


def backups_in(folder: Path) -> list[Backup]:
    """Oldest first."""
    found = []
    for path in folder.glob("league-*.gz"):
        if name := _NAME.fullmatch(path.name):
            with suppress(FileNotFoundError, ValueError):  # just pruned, or not a date
                made_at = datetime.fromisoformat(name[1])
                found.append(Backup(made_at, Reason(name[2]), path, path.stat().st_size))
    return sorted(found)


def back_up(folder: Path, reason: Reason) -> Path:
    """Older ones are pruned only once the new one is whole, and on the disk."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with file_lock(folder / ".lock"):
            for left_by_a_crash in folder.glob("league-*Z-*.gz.part"):
                left_by_a_crash.unlink()
            _make_room(folder)
            path = folder / f"league-{timezone.now():{_STAMP}}-{reason}.gz"
            if not path.exists():  # else one was made within this very second
                save_backup(path, _FileThatLeavesRoom)
            for backup in outdated(backups_in(folder)):
                if backup.path != path:  # which a clock that was set back makes look old
                    backup.path.unlink()
    except OSError as error:
        raise BackupError(
            _("Cannot write in {folder}: {strerror}.", folder=folder, strerror=error.strerror)
        ) from None
    return path


def save_backup(path: Path, opened_as: type[io.FileIO] = io.FileIO) -> int:
    """The name appears only once the file is whole. Its owner alone may read it."""
    if path.exists():
        raise BackupError(_("{path} exists already. Give a new name.", path=path))
    draft = Path(f"{path}.part")
    draft.unlink(missing_ok=True)
    try:
        with io.BufferedWriter(opened_as(draft, "x", opener=_privately), 1024 * 1024) as file:
            rows = write_backup(file)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)
    _flush_folder(path.parent)
    return rows


def outdated(backups: list[Backup]) -> list[Backup]:
    """Days and weeks count only if they have a backup, so a league that was off loses none.

    The first of a period is kept, so that one made after a mistake never replaces one made before.
    """
    daily = _firsts(backups, lambda day: day, DAYS_KEPT)
    older = [each for each in backups if each < min(daily)]
    weekly = _firsts(older, lambda day: day - timedelta(day.weekday()), WEEKS_KEPT)
    return [each for each in backups[:-NEWEST_KEPT] if each not in daily + weekly]


def require_room(folder: Path, size: int) -> None:
    if (free := shutil.disk_usage(folder).free) < size + RESERVE_BYTES:
        raise BackupError(
            _(
                "The disk of {folder} has only {free} MB free, and {reserve_bytes} MB must be left "
                "for the league. Free some space.",
                folder=folder,
                free=free // 2**20,
                reserve_bytes=RESERVE_BYTES // 2**20,
            )
        )


def _firsts(backups: list[Backup], period_of: Callable[[date], date], periods: int) -> list[Backup]:
    """The first made for each reason, in each of the latest periods."""
    firsts = {(period_of(each.made_at.date()), each.reason): each for each in reversed(backups)}
    latest = sorted({period for period, _ in firsts})[-periods:]
    return [each for (period, _), each in firsts.items() if period in latest]


def _make_room(folder: Path) -> None:
    """The oldest go, but never the newest, and none unless that will make enough room."""
    if not (backups := backups_in(folder)):
        return
    *spare, newest = backups
    needed = 2 * newest.size  # the league has grown since
    require_room(folder, needed - sum(each.size for each in spare))
    while spare and shutil.disk_usage(folder).free < needed + RESERVE_BYTES:
        spare.pop(0).path.unlink()


class _FileThatLeavesRoom(io.FileIO):
    def write(self, data: Any, /) -> int:
        require_room(Path(str(self.name)).parent, len(data))
        return super().write(data)


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _flush_folder(folder: Path) -> None:
    """So that the new name survives a power cut. Some network file systems refuse."""
    descriptor = os.open(folder, os.O_RDONLY)
    with suppress(OSError):
        os.fsync(descriptor)
    os.close(descriptor)


def upload_path() -> Path:
    return settings.DATA_FOLDER / "uploaded-backup.gz"

"""Restoring a backup into an empty league, on the strength of its set-up link.

The file arrives in parts that are ordinary forms, so no request is larger than any other, and
nothing is stored for a caller who lacks the code.
"""

from pathlib import Path

from django.db import transaction

from backup.archive import BackupError, restore_backup
from backup.folder import require_room, upload_path
from common.language import translate_lazy as _
from common.problems import Conflict, Problem
from games.queues import FILL_SCHEDULE
from players.models import Player
from staff import log
from staff.models import Category
from staff.organising.setup import find_link


def is_empty() -> bool:
    return not Player.objects.exists()


def receive_part(code: str, address: str, part: bytes, offset: int, size: int) -> bool:
    """Whether it was the last, and the league is restored."""
    link = find_link(code, address)
    _require_empty()
    upload = upload_path()
    try:
        require_room(upload.parent, size - offset)
        _store(upload, part, offset)
        if offset + len(part) < size:
            return False
        with upload.open("rb") as file:
            upload.unlink()
            restore_backup(file, _require_empty)
    except (BackupError, OSError) as error:
        upload.unlink(missing_ok=True)
        raise Problem("not_restored", str(error)) from None
    with transaction.atomic():
        link.save()  # it works only while there is no staff account, and the backup may have none
        log.record(None, Category.LEAGUE, _("Restored from a backup, on the set-up page"))
        FILL_SCHEDULE.enqueue()
    return True


def _require_empty() -> None:
    if not is_empty():
        detail = _(
            "This league has players, whom a restore would erase. To do that, stop it and run "
            "“patience manage restore --replace FILE”."
        )
        raise Conflict("league_not_empty", detail)


def _store(upload: Path, part: bytes, offset: int) -> None:
    upload.touch(mode=0o600)
    if offset > upload.stat().st_size:
        raise BackupError(_("A part of the file is missing. Send it again."))
    with upload.open("ab") as file:
        file.truncate(offset)
        file.write(part)

"""Which backups are kept, and what happens as the disk fills."""

import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.utils import timezone

from backup.archive import BackupError
from backup.folder import RESERVE_BYTES, Backup, Reason, back_up, backups_in, outdated
from common.environment import BadSetting, backups_folder

MONDAY = datetime(2027, 1, 4, 3, tzinfo=UTC)
SIZE = 1000


def kept_of(made):
    """Pruned after each, as in use."""
    kept = []
    for after, reason in made:
        kept.append(Backup(MONDAY + after, reason, Path(), SIZE))
        kept = [each for each in kept if each not in outdated(kept)]
    return [each.made_at - MONDAY for each in kept]


def nights(days):
    return [(timedelta(day), Reason.NIGHTLY) for day in days]


@pytest.mark.parametrize("today", range(70, 77))
def test_seven_days_and_four_mondays_are_kept(today):
    days = [each.days for each in kept_of(nights(range(today + 1)))]
    assert days == [42, 49, 56, 63, *range(today - 6, today + 1)]


def test_a_league_that_was_off_for_a_year_loses_one_at_most():
    before, after = kept_of(nights(range(70))), kept_of(nights([*range(70), 435]))
    assert len(set(before) - set(after)) == 1


@pytest.mark.parametrize("reason", [Reason.REQUESTED, Reason.UPGRADE])
def test_many_in_one_day_push_out_neither_the_nightly_ones_nor_their_first(reason):
    again = [(timedelta(days=9, minutes=minute), reason) for minute in range(1, 100)]
    few = [again[index][0] for index in (0, -3, -2, -1)]
    assert kept_of(nights(range(10)) + again) == kept_of(nights(range(10))) + few


@pytest.fixture
def disk(folder, monkeypatch):
    """A disk with five old backups on it and room for `capacity` bytes, beyond the reserve."""
    folder.mkdir()
    for day in range(1, 6):
        (folder / f"league-2020-01-0{day}T030000Z-nightly.gz").write_bytes(bytes(SIZE))
    disk = SimpleNamespace(capacity=1_000_000, new_size=SIZE)

    def usage(_):
        used = sum(path.stat().st_size for path in folder.iterdir())
        return SimpleNamespace(free=RESERVE_BYTES + disk.capacity - used)

    monkeypatch.setattr(shutil, "disk_usage", usage)
    monkeypatch.setattr("backup.folder.write_backup", lambda file: file.write(bytes(disk.new_size)))
    return disk


def old_days(folder):
    return [each.made_at.day for each in backups_in(folder) if each.made_at.year == 2020]


def test_the_oldest_make_room(folder, disk):
    disk.capacity = 4 * SIZE
    assert back_up(folder, Reason.NIGHTLY).stat().st_size == SIZE
    assert old_days(folder) == [4, 5]


@pytest.mark.parametrize(("capacity", "new_size"), [(2 * SIZE, SIZE), (8 * SIZE, 4 * SIZE)])
def test_one_that_cannot_fit_deletes_nothing_and_leaves_nothing(folder, disk, capacity, new_size):
    disk.capacity, disk.new_size = capacity, new_size
    with pytest.raises(BackupError, match="200 MB must be left"):
        back_up(folder, Reason.NIGHTLY)
    assert old_days(folder) == [1, 2, 3, 4, 5]
    assert len(list(folder.glob("league*"))) == 5


def test_only_our_own_files_are_pruned_and_never_the_new_one(folder, disk, clock):
    others = [folder / "league-2019-12-25.gz", folder / "league-2019-13-45T000000Z-nightly.gz"]
    crashed = folder / "league-2020-01-06T030000Z-nightly.gz.part"
    for path in (*others, crashed):
        path.touch()
    for _ in range(50):
        clock.shift(timedelta(days=1))
        back_up(folder, Reason.NIGHTLY)
    assert (old_days(folder), len(backups_in(folder))) == ([], 11)
    clock.move_to(timezone.now() - timedelta(days=400))
    assert back_up(folder, Reason.NIGHTLY).stat().st_mode & 0o077 == 0
    assert [path.exists() for path in (*others, crashed)] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "path"),
    [("", Path("/data/backups")), ("OFF", None), ("~/saved", Path.home() / "saved")],
)
def test_the_setting_moves_them_or_turns_them_off(monkeypatch, text, path):
    monkeypatch.setenv("PATIENCE_BACKUPS", text)
    assert backups_folder(Path("/data")) == path


def test_a_word_is_not_taken_for_a_folder(monkeypatch):
    monkeypatch.setenv("PATIENCE_BACKUPS", "false")
    with pytest.raises(BadSetting, match="PATIENCE_BACKUPS must be a folder's full path, or off"):
        backups_folder(Path("/data"))

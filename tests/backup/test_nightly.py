"""The nightly backup and the one before a migration, and how staff hear of them."""

import gzip
import io
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder

from backup import nightly
from backup.folder import backups_in
from backup.models import BackupJob
from backup.nightly import back_up_if_due
from league.settings import change_league
from tests.ops.steps import scrape
from tests.staff.helpers import signed_in

pytestmark = pytest.mark.django_db

TOKEN = "a token for prometheus"


@pytest.fixture
def boss(clock):
    return signed_in("Olga", is_staff=True, is_superuser=True)


@pytest.fixture
def quickly(monkeypatch):
    monkeypatch.setattr("backup.folder.write_backup", lambda file: file.write(b"a backup"))


@pytest.fixture
def metrics(api, settings):
    settings.METRICS_TOKEN = TOKEN
    return lambda: {key[0]: value for key, value in scrape(api.http, TOKEN).items()}


def reasons(folder):
    return [each.reason for each in backups_in(folder)]


def test_one_is_made_at_three_in_the_leagues_zone_or_as_soon_after_as_can_be(
    folder, quickly, clock, api
):
    change_league(time_zone="Asia/Tokyo")
    back_up_if_due()
    assert not folder.exists()  # for a league with no player
    api.guest()
    hours = [(18, 13), (18, 17), (18, 18), (19, 17), (19, 18), (25, 9), (25, 10)]
    for day, hour in hours:
        clock.move_to(datetime(2099, 3, day, hour, tzinfo=UTC))
        back_up_if_due()
    made = [(each.made_at.day, each.made_at.hour) for each in backups_in(folder)]
    assert made == [(18, 13), (18, 18), (19, 18), (25, 9)]


def test_an_administrator_asks_for_one_and_downloads_it(folder, boss, clock):
    assert "Last backup None yet" in boss.read("server/")
    assert "Under way" in boss.open_form("server/", "Back up now")(back_up="")
    back_up_if_due()
    [backup] = backups_in(folder)
    page = boss.read("server/")
    assert "Last backup 18 Mar 2099" in page
    assert "requested" in page
    assert "holds the coming deals" in page

    download = {"download": backup.path.name}
    assert signed_in("Kim", "curator").post("/admin/server/", download).status_code == 403
    response = boss.post("/admin/server/", download, headers={"Accept-Encoding": "gzip"})
    assert b'"Olga"' in gzip.decompress(response.getvalue())
    assert response["Content-Disposition"] == f'attachment; filename="{backup.path.name}"'
    assert f"Olga Downloaded {backup.path.name}" in boss.read("log/")
    boss.send("server/", download=".lock", status=404)


def test_a_request_during_a_backup_gets_another(folder, boss, clock, monkeypatch):
    monkeypatch.setattr("backup.folder.write_backup", lambda file: nightly.request_backup())
    back_up_if_due()
    back_up_if_due()
    assert reasons(folder) == ["nightly", "requested"]


def test_a_failure_shows_until_one_succeeds(folder, quickly, boss, metrics, clock):
    folder.touch()  # a file, where the folder should be
    back_up_if_due()
    for path in ("", "server/"):
        assert f"The last backup failed. Cannot write in {folder}" in boss.read(path)
    assert "failed. Tell an administrator" in signed_in("Kim", "curator").read("")
    assert metrics()["patience_backup_failed"] == 1
    assert "patience_backup_age_seconds" not in metrics()

    folder.unlink()
    clock.shift(timedelta(hours=1))
    back_up_if_due()
    clock.shift(timedelta(hours=2))
    assert "backup failed" not in boss.read("")
    assert metrics()["patience_backup_failed"] == 0
    assert 7200 <= metrics()["patience_backup_age_seconds"] < 7800

    clock.shift(timedelta(days=1))  # with no worker
    assert "It is overdue" in boss.read("")
    assert metrics()["patience_backup_failed"] == 1


def test_one_that_keeps_crashing_is_reported_and_tried_again(folder, boss, clock, monkeypatch):
    monkeypatch.setattr("backup.folder.write_backup", lambda file: 1 / 0)
    for _ in range(6):
        back_up_if_due()
        clock.shift(5)
    assert "It keeps stopping" in boss.read("")
    assert BackupJob.objects.get().due_at
    assert list(folder.glob("league*")) == []


def test_when_they_are_off_none_is_made_or_missed(settings, boss, metrics):
    settings.BACKUPS_FOLDER = None
    assert "Off, since PATIENCE_BACKUPS" in boss.send("server/", back_up="")
    back_up_if_due()
    assert not BackupJob.objects.exists()
    assert "patience_backup_failed" not in metrics()


@pytest.mark.django_db(transaction=True)
def test_no_migration_runs_without_a_backup(folder, boss):
    def migrate(*arguments):
        call_command("migrate", *arguments, verbosity=0, stdout=io.StringIO())

    migrate()
    assert not folder.exists()  # there was nothing to migrate
    folder.touch()
    with pytest.raises(CommandError, match="Nothing was migrated, since the backup failed"):
        migrate("backup", "zero")
    assert MigrationRecorder.Migration.objects.filter(app="backup").exists()

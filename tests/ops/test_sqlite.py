"""What keeps the embedded league's one file whole."""

import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest
from django.db.utils import ConnectionHandler

from common.db.sqlite.base import MAX_LOG_BYTES, _writing
from common.environment import BadSetting, data_folder
from tests.ops.steps import rank_a_result, submit_a_result
from tests.support.databases import migrated_service

ROW_BYTES = 200_000


@pytest.fixture
def database(tmp_path, django_db_blocker):
    options = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE"}
    settings = {"ENGINE": "common.db.sqlite", "NAME": tmp_path / "db", "OPTIONS": options}
    connections = ConnectionHandler({"default": settings})
    with django_db_blocker.unblock(), closing(connections["default"]) as database:
        database.cursor().execute("CREATE TABLE rows (content)")
        yield database


def commit_rows(database, count):
    for _ in range(count):
        database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
        database.cursor().execute(f"INSERT INTO rows VALUES (zeroblob({ROW_BYTES}))")
        database.commit()
        database.set_autocommit(True)


def test_commits_are_flushed_and_sqlite_never_checkpoints_by_itself(database):
    wanted = {"synchronous": 2, "fullfsync": 1, "wal_autocheckpoint": 0}
    cursor = database.cursor()
    assert {name: cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in wanted} == wanted


def test_no_write_can_begin_during_a_checkpoint(database, tmp_path, monkeypatch):
    connect, refusals = database.get_new_connection, []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(tmp_path / "db", timeout=0)) as writer:
                try:
                    writer.execute("BEGIN IMMEDIATE")
                    refusals.append(None)
                except sqlite3.OperationalError as error:
                    refusals.append(str(error))

    def traced(parameters):
        (other := connect(parameters)).set_trace_callback(try_to_write)
        return other

    monkeypatch.setattr(database, "get_new_connection", traced)
    commit_rows(database, 50)
    assert refusals == ["database is locked"] * 2


def test_the_log_stays_short_and_shrinks_after_a_long_read(database, tmp_path):
    log = tmp_path / "db-wal"
    with closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM rows").fetchall()
        commit_rows(database, 50)
        assert log.stat().st_size > 2 * MAX_LOG_BYTES
    for _ in range(50):
        commit_rows(database, 1)
        assert log.stat().st_size < MAX_LOG_BYTES + 2 * ROW_BYTES


@pytest.mark.e2e
def test_after_a_clean_stop_the_one_file_has_every_acknowledged_result(tmp_path):
    """It starts on a damaged broker file too, which costs no second start."""
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "broker.sqlite3").write_bytes(b"not a database" * 1000)
    with migrated_service(tmp_path) as league:
        results = [rank_a_result(league.api())[1]]
        results += [submit_a_result(league.api())[1] for _ in range(3)]
    shutil.copy(tmp_path / "data" / "league.sqlite3", tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        kept = copy.execute("SELECT id FROM leaderboards_submission ORDER BY id").fetchall()
    assert kept == [(result["id"],) for result in results]


@pytest.fixture
def mount(monkeypatch, tmp_path):
    """Pretends that the data folder's parent and others are mounted, in the order given."""
    mounts = [SimpleNamespace(mountpoint="/", fstype="ext4")]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    monkeypatch.setenv("PATIENCE_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.delenv("REDIS_URL", raising=False)
    return lambda path, kind: mounts.append(SimpleNamespace(mountpoint=str(path), fstype=kind))


@pytest.mark.parametrize("kind", ["nfs", "nfs4", "cifs", "smb3", "smbfs"])
def test_a_data_folder_on_the_network_is_refused_while_sqlite_is_used(
    mount, tmp_path, monkeypatch, kind
):
    mount(tmp_path, "autofs")
    mount(tmp_path, kind)
    for variable, url in [("DATABASE_URL", "postgres:///league"), ("REDIS_URL", "redis:///0")]:
        with pytest.raises(BadSetting, match=rf"PATIENCE_DATA .*\({kind}\).* locks fail"):
            data_folder()
        monkeypatch.setenv(variable, url)
    assert data_folder() == tmp_path / "data"


def test_only_the_data_folders_own_mount_counts(mount, tmp_path):
    mount(tmp_path / "data", "ext4")
    for other in (tmp_path, tmp_path / "dat", tmp_path / "data" / "backups"):
        mount(other, "nfs4")
    assert data_folder() == tmp_path / "data"


@pytest.mark.parametrize("end", ["commit", "rollback", "close"])
def test_the_next_thread_is_woken_however_a_transaction_ends(database, end):
    database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
    assert _writing.locked()
    getattr(database, end)()
    if end != "close":
        database.set_autocommit(True)
    assert not _writing.locked()

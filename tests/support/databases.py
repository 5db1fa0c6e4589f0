"""Copies of a freshly migrated database. The migrations run again only when one has changed."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.cache import ROOT, cached, digest
from tests.support.servers import Postgres, postgres_programs
from tests.support.service import Service, clean_environment


def copy_migrated_sqlite(path):
    def make(folder):
        _migrate(PATIENCE_DATA=folder)

    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    for file in _cached("sqlite", make).glob("league.sqlite3*"):  # with its log, if it left one
        shutil.copy(file, path.with_name(file.name.replace("league.sqlite3", path.name)))


def migrated_service(folder, **variables):
    """An embedded service, yet to be started, for a test that is not about the first start."""
    copy_migrated_sqlite(folder / "data" / "league.sqlite3")
    return Service(folder, **variables)


def migrated_postgres(**options):
    """A server of its own, yet to be started."""

    def make(folder):
        with Postgres(durable=False) as postgres, tempfile.TemporaryDirectory() as data:
            _migrate(PATIENCE_DATA=data, DATABASE_URL=postgres.url)
            postgres.stop()
            shutil.copytree(postgres.folder, folder, dirs_exist_ok=True)

    build = Path(postgres_programs(), "postgres").stat().st_mtime_ns
    return Postgres(copy_of=_cached(f"postgres-{build}", make), **options)


def _cached(name, make):
    sources = digest("*/migrations/*.py", "*/fields.py", "common/db/**/*.py")
    return cached(f"migrated-{sources}", name, make)


def _migrate(**variables):
    command = [sys.executable, ROOT / "manage.py", "migrate", "--verbosity", "0"]
    subprocess.run(command, env=clean_environment(**variables), check=True)

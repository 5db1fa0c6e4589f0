import re
import subprocess

import pytest
from django.core.management import call_command

from tests.support.databases import migrated_postgres, migrated_service
from tests.support.fixtures import require_servers
from tests.support.servers import Postgres, postgres_programs
from tests.support.service import Service

AS_PREPARE_DOES = """
from django.core.management import call_command
from ops.management.database import create_tables_if_new
create_tables_if_new()
call_command("migrate")
"""


@pytest.mark.django_db
def test_no_migration_is_missing(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes detected" in capsys.readouterr().out


@pytest.mark.e2e
def test_a_new_or_restored_sqlite_database_is_as_migrate_would_make_it(tmp_path):
    def dump(service):
        with service.database() as database:
            return without_times(database.iterdump())

    new = Service(tmp_path / "new")
    assert "No migrations to apply" in new.shell(AS_PREPARE_DOES)
    expected = dump(migrated_service(tmp_path / "migrated"))
    assert dump(new) == expected
    restore_again(new)
    assert dump(new) == expected


@pytest.mark.e2e
def test_a_new_or_restored_postgres_database_is_as_migrate_would_make_it(tmp_path):
    def dump(server):
        text = subprocess.check_output([postgres_programs() / "pg_dump", server.url], text=True)
        # Such a line holds a random key.
        return without_times(line for line in text.splitlines() if "restrict " not in line)

    require_servers()
    with Postgres(durable=False) as new, migrated_postgres() as migrated:
        service = Service(tmp_path, new)
        assert "No migrations to apply" in service.shell(AS_PREPARE_DOES)
        assert dump(new) == dump(migrated)
        restore_again(service)
        assert dump(new) == dump(migrated)


def restore_again(service):
    """Which makes every table anew."""
    service.manage("backup", service.folder / "backup.gz")
    service.manage("restore", "--replace", service.folder / "backup.gz")


def without_times(lines):
    return [re.sub(r"\d{4}-\d\d-\d\d [\d:.]+", "", line) for line in lines]

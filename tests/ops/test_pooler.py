"""The commands behind a real PgBouncer, which gives each transaction another connection."""

import os
from contextlib import ExitStack

import psycopg
import pytest

from tests.ops.processes import ROOT, require_program, started
from tests.support.fixtures import require_servers
from tests.support.servers import Postgres, free_port, wait_for
from tests.support.service import Service

pytestmark = pytest.mark.e2e

CONFIGURATION = """
[databases]
postgres = host=127.0.0.1 port={postgres} user=patience
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
"""
COUNT_PLAYERS = "print(sum(1 for _ in Player.objects.iterator(1)), Player.objects.count())"


def test_restore_backup_and_long_reads_work(tmp_path):
    require_servers()
    pgbouncer, port = require_program("pgbouncer"), free_port()
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(durable=False))
        (postgres.folder / "pool.ini").write_text(
            CONFIGURATION.format(postgres=postgres.port, port=port)
        )
        owner = {"user": "nobody"} if os.geteuid() == 0 else {}  # it refuses to run as root
        log = tmp_path / "pool.log"
        stack.enter_context(started([pgbouncer, "pool.ini"], {}, log, postgres.folder, **owner))
        url = Postgres.URL.format(port=port)
        with ExitStack() as clients:  # three transactions at once, so the pool has three to rotate
            for _ in range(3):
                client = wait_for(lambda: psycopg.connect(url), ignoring=psycopg.OperationalError)
                clients.enter_context(client).execute("SELECT 1")
        league = Service(tmp_path)
        league.environment["DATABASE_URL"] = f"{url}?prepare_threshold=off"

        league.manage("restore", ROOT / "tests/released/9c108c7/backup.gz")
        iterated, counted = league.shell(COUNT_PLAYERS).split()
        assert iterated == counted != "0"
        league.manage("moderate", "queue")
        assert "Saved" in league.manage("backup", tmp_path / "backup.gz")

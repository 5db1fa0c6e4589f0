"""A league that meets the machine's limits: disk space and open files."""

import resource
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import psutil
import pytest

from tests.ops.processes import start_through
from tests.ops.steps import rank_a_result, run, scrape, todays
from tests.support.databases import migrated_service
from tests.support.servers import wait_for
from tests.support.service import Service

pytestmark = pytest.mark.e2e

METRICS_TOKEN = "a token for prometheus"
# In a mount namespace of the league's own, which ends with it.
ON_A_SMALL_DISK = """
mkdir "$PATIENCE_DATA"
exec unshare -Urm sh -c 'mount -t tmpfs -o size=16m none "$PATIENCE_DATA" && exec "$@"' sh "$@"
"""


@contextmanager
def disk_filled(league):
    filler = Path(f"/proc/{league.process.pid}/root{league.folder}/data/filler")
    with suppress(OSError):
        filler.write_bytes(bytes(16 << 20))
    yield "disk is full"
    filler.unlink()


@contextmanager
def file_size_limited(league):
    """Stands in for a full disk where the tests may not mount one."""
    family = psutil.Process(league.process.pid).children(recursive=True)
    for process in family:
        process.rlimit(resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    yield "disk I/O error"
    for process in family:
        process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


def test_on_a_full_disk_reads_go_on_and_writes_are_refused_until_there_is_room(tmp_path):
    league = Service(tmp_path, PATIENCE_THROTTLE="off", PATIENCE_METRICS_TOKEN=METRICS_TOKEN)
    can_mount = run("sh", "-c", f'unshare -Urm mount -t tmpfs none "{tmp_path}"', env=None)
    fill = file_size_limited if can_mount.returncode else disk_filled
    with league if can_mount.returncode else start_through(league, ON_A_SMALL_DISK):
        player, _ = rank_a_result(league.api())
        board = f"/challenges/{todays(player)['id']}/leaderboard"
        web = league.child("web").children()

        def write():
            return league.http.post("/api/v1/players", json={})

        with fill(league) as reason:
            wait_for(lambda: write().status_code == 503, pause=0)  # the WAL has some room left
            logged = league.log.read_text().count("The database is unavailable")
            assert [write().json()["code"] for _ in range(20)] == ["unavailable"] * 20
            assert player.get(board)["count"] == 1
            # Each route that is new to the metrics takes more room in their file.
            for path in ("/", "/healthz", "/readyz", "/api/v1/standings", "/api/v1/rulesets"):
                assert league.http.get(path).status_code == 200
            assert scrape(league.http, METRICS_TOKEN)["patience_database_up",] == 1
            log = league.log.read_text()
            assert log.count("The database is unavailable") == logged <= 1
            assert reason in log

        assert rank_a_result(league.api())[1]["rank"] == 1
        assert league.child("web").children() == web
        assert "Restarting" not in league.log.read_text()
        (metrics,) = {each.path for each in web[0].open_files() if "histogram" in each.path}
    assert not Path(metrics).parent.exists()


def test_more_connections_than_the_soft_limit_on_open_files_are_all_served(tmp_path):
    league = start_through(migrated_service(tmp_path), 'ulimit -Sn 128; ulimit -Hn 512; exec "$@"')

    def connect(stack):
        connection = stack.enter_context(closing(HTTPConnection("127.0.0.1", league.port, 60)))
        connection.connect()
        return connection

    def status(connection):
        connection.request("GET", "/readyz")
        response = connection.getresponse()
        response.read()
        return response.status

    with league, ExitStack() as stack:
        held = [connect(stack) for _ in range(300)]
        assert {status(connection) for connection in held} == {200}

        # Past the hard limit, connections wait their turn and take no file that a request needs.
        for connection in held + [connect(stack) for _ in range(300)]:
            assert status(connection) == 200
            connection.close()
        assert "Too many open files" not in league.log.read_text()

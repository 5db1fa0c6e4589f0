"""The usual Django and Celery commands, with no `patience serve`. The compose test has Postgres."""

import sys
from contextlib import ExitStack

import httpx
import pytest

from tests.ops.processes import ROOT, started
from tests.ops.steps import rank_a_result, run
from tests.support.api import Api
from tests.support.servers import free_port, wait_for
from tests.support.service import clean_environment

pytestmark = pytest.mark.e2e


def test_manage_py_and_a_prefork_worker_rank_results_on_the_embedded_broker(tmp_path):
    environment = clean_environment(PATIENCE_DATA=tmp_path, PATIENCE_DAYS_AHEAD=1)
    manage, address = [sys.executable, "manage.py"], f"127.0.0.1:{free_port()}"
    assert run(*manage, "migrate", env=environment, cwd=ROOT).returncode == 0

    with ExitStack() as stack:
        for command in (
            [*manage, "runserver", "--noreload", address],
            ["celery", "-A", "config", "worker", "--concurrency", "2", "--loglevel", "info"],
            ["celery", "-A", "config", "beat"],
        ):
            stack.enter_context(started(command, environment, tmp_path / "log", ROOT))
        http = httpx.Client(base_url=f"http://{address}", timeout=60, trust_env=False)
        stack.enter_context(http)
        wait_for(lambda: http.get("/readyz").is_success, 300, ignoring=httpx.TransportError)

        assert [rank_a_result(Api(http), moves)[1]["rank"] for moves in (2, 1)] == [1, 2]
        assert "verify_submissions" in (tmp_path / "log").read_text()

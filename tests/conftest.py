"""Sets Django up for this process's tests, and shares the tests out among parallel workers.

Each process has a Postgres and a Redis of its own, which start when a test first needs the
database. With `--embedded`, or where they are not installed, the tests run on SQLite instead.
"""

import gc
import os
import tempfile
import time

import django
import pytest
from _pytest.runner import runtestprotocol
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from cardrules.registry import RULESETS
from tests.support import cache
from tests.support.servers import Postgres, Redis, free_port, missing_servers

pytest_plugins = ["tests.support.slow"]

# A test that uses one of these, however indirectly, is an `e2e` test.
SERVER_FIXTURES = {"service", "embedded_service", "postgres_service", "browser"}

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--embedded", action="store_true", help="Use SQLite, not Postgres and Redis.")
    parser.addoption("--under", default="", help="A path for the shared embedded league: /liga.")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    for name in list(os.environ):
        if name.startswith(("PATIENCE_", "DJANGO_")) or name in ("DATABASE_URL", "REDIS_URL"):
            del os.environ[name]
    if config.getoption("numprocesses", None):
        return  # this process only directs the workers, which would inherit its settings
    folder = tempfile.TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    os.environ["PATIENCE_DATA"] = folder.name
    os.environ["PATIENCE_ALLOWED_HOSTS"] = "testserver"
    if not config.getoption("embedded") and not missing_servers():
        os.environ["DATABASE_URL"] = Postgres.URL.format(port=free_port())
        os.environ["REDIS_URL"] = Redis.URL.format(port=free_port())
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    config.pluginmanager.import_plugin("tests.support.fixtures")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Compile the solver once, so that every worker and service finds it in the cache."""

    def compile_solver(_):
        from cardrules import solver

        solver.warm_up(RULESETS.values())

    cache.cached(cache.solver_version(), "compiled", compile_solver)


def pytest_itemcollected(item):
    if SERVER_FIXTURES.intersection(item.fixturenames):
        item.add_marker("e2e")
    if item.get_closest_marker("e2e") and item.config.pluginmanager.has_plugin("xdist"):
        # One worker takes the whole module, so that its browser and its service start once.
        item.add_marker(pytest.mark.xdist_group(item.nodeid.partition("::")[0]))


def pytest_collection_finish():
    gc.freeze()  # what has been imported stays, so the garbage collector need not scan it again
    gc.set_threshold(50_000)  # Django makes many short-lived objects


def pytest_runtest_protocol(item, nextitem):
    """A test takes "today" to be one day. One that fails while the day turns is run again."""
    item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
    day = time.gmtime().tm_yday
    reports = runtestprotocol(item, log=False, nextitem=nextitem)
    if time.gmtime().tm_yday != day and any(report.failed for report in reports):
        reports = runtestprotocol(item, log=False, nextitem=nextitem)
    for report in reports:
        item.ihook.pytest_runtest_logreport(report=report)
    item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
    return True


def pytest_sessionfinish(session):
    if not hasattr(session.config, "workerinput"):
        cache.remove_unused()
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter.stats.get("skipped"):
        reporter.write_line("\nWith CI=true, a skipped test is a failure.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED

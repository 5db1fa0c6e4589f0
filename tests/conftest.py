"""Starts throw-away Postgres and Redis before Django reads its settings.

With `--embedded`, or where they are not installed, the tests run on SQLite instead.
"""

import os
import tempfile
from contextlib import ExitStack

import django
import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from tests.support.servers import Postgres, Redis, missing_servers

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--embedded", action="store_true", help="Use SQLite, not Postgres and Redis.")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    stack = ExitStack()
    config.add_cleanup(stack.close)
    for name in list(os.environ):
        if name.startswith("PATIENCE_") or name in ("DATABASE_URL", "REDIS_URL"):
            del os.environ[name]
    os.environ["PATIENCE_DATA"] = stack.enter_context(tempfile.TemporaryDirectory())
    os.environ["PATIENCE_ALLOWED_HOSTS"] = "testserver"
    if not config.getoption("embedded") and not missing_servers():
        os.environ["DATABASE_URL"] = stack.enter_context(Postgres(durable=False)).url
        os.environ["REDIS_URL"] = stack.enter_context(Redis()).url
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    config.pluginmanager.import_plugin("tests.support.fixtures")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter.stats.get("skipped"):
        reporter.write_line("\nWith CI=true, a skipped test is a failure.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED

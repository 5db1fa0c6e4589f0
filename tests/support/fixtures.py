import dataclasses
import random
import secrets
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial
from importlib import import_module
from unittest.mock import patch
from urllib.parse import urlsplit

import httpx
import pytest
import time_machine
from cryptography.hazmat.primitives.asymmetric import ec
from django.apps import apps
from django.conf import settings
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, connections
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.test import override_settings
from limits import parse

from api.base import response_cache
from common import throttling
from games.challenges import open_dailies
from leaderboards.ranking.seasons import known_periods
from league.settings import current
from tests.support.api import Api
from tests.support.databases import copy_migrated_sqlite, migrated_postgres
from tests.support.servers import Redis, Server, missing_servers
from tests.support.service import Service

RUN_EVERY_RULESET = """
from cardrules.registry import RULESETS

OfferedRuleset.objects.bulk_create(map(OfferedRuleset, RULESETS))
"""
DEAL_FROM_FIXED_SEEDS = """
from random import Random
from django.conf import settings
from cardrules import solver
from games.models import Origin
from games.schedule import gaps, put_on_schedule
from games.solving import deal_from
from tests.support.cache import solver_result

for seed, (day, ruleset) in enumerate(gaps(settings.DAYS_AHEAD)):
    pars = range(ruleset.daily_par + 1)
    search = {"pars": pars, "levels": solver.LEVELS, "tries": 5000}
    find = solver_result(
        (ruleset.id, seed, search), lambda: solver.find_deal(ruleset, Random(seed), **search)
    )
    deal = deal_from(find, ruleset, Origin.AUTOMATIC)
    deal.save()
    put_on_schedule(deal, day)
"""


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment):
    """In place of pytest-django's, which would run every migration."""
    database = settings.DATABASES["default"]
    with ExitStack() as stack:
        if database["ENGINE"].endswith("postgresql"):
            stack.enter_context(migrated_postgres(durable=False, port=database["PORT"]))
            stack.enter_context(Redis(port=urlsplit(settings.REDIS_URL).port))
        else:
            # In a file, as in real use, so that threads can share it.
            copy_migrated_sqlite(settings.DATA_FOLDER / "test.sqlite3")
            database["NAME"] = str(settings.DATA_FOLDER / "test.sqlite3")
        yield
        connections.close_all()


@receiver(post_migrate)
def restore_roles(app_config, **_):
    """A test with real transactions empties every table, and other tests may come after it."""
    if app_config.label == "staff":
        import_module("staff.migrations.0002_roles").create_roles(apps, None)


@pytest.fixture(scope="session", autouse=True)
def cheap_settings():
    """For this process only: a real service runs as it would in use."""
    with (
        patch.multiple(Argon2PasswordHasher, time_cost=1, memory_cost=8, parallelism=1),
        override_settings(WHITENOISE_AUTOREFRESH=True),  # else each client lists every static file
    ):
        yield


@pytest.fixture(autouse=True)
def servers_only_in_e2e_tests(request, monkeypatch):
    """Fails a test that starts a server by itself and so would slip into the fast set."""

    def refuse(_):
        pytest.fail("This test starts a server. Use a service fixture, or mark it `e2e`.")

    if not request.node.get_closest_marker("e2e"):
        monkeypatch.setattr(Server, "__enter__", refuse)
        monkeypatch.setattr(Service, "launch", refuse)


@pytest.fixture(autouse=True)
def seeded_secrets(request, monkeypatch):
    """A league in this process draws the same deals, tokens, keys and guest names in every run."""
    if request.node.get_closest_marker("django_db"):
        # A seed for each test, or two tests' boards would share a version, and so a cached page.
        rng = random.Random(request.node.nodeid)
        monkeypatch.setattr(secrets, "token_bytes", lambda size=None: rng.randbytes(size or 32))
        monkeypatch.setattr(secrets, "choice", rng.choice)
        monkeypatch.setattr(secrets, "randbits", rng.getrandbits)
        monkeypatch.setattr(secrets, "randbelow", rng.randrange)
        # The key for Web Push is in a reply, where a random one now and then spells a card.
        monkeypatch.setattr(ec, "generate_private_key", partial(_seeded_key, rng))


def _seeded_key(rng, curve, backend=None):
    return ec.derive_private_key(rng.getrandbits(250), curve)


@pytest.fixture(autouse=True)
def nothing_cached():
    """What a process keeps for a second must not outlive the test that stored it."""
    current.clear()
    known_periods.clear()
    open_dailies.clear()
    response_cache._page.clear()


@pytest.fixture
def api():
    """An anonymous client, served in this process. Mark the test `django_db`."""
    throttling.counters.cache_clear()
    throttling.counters().use(lambda storage: storage.reset())

    def keep_connection(request):
        """These would end the test's transaction, and Django's own client connects them again."""
        for signal in (request_started, request_finished):
            signal.disconnect(close_old_connections)

    transport, hooks = httpx.WSGITransport(app=WSGIHandler()), {"request": [keep_connection]}
    with httpx.Client(transport=transport, base_url="http://testserver", event_hooks=hooks) as http:
        yield Api(http)
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def player(api):
    return api.guest()


@pytest.fixture
def lower(monkeypatch):
    """Lowers a rate limit, as in `lower("HINTS", "2/minute")`."""

    def to(name, rate):
        limit = dataclasses.replace(getattr(throttling, name), rate=parse(rate))
        monkeypatch.setattr(throttling, name, limit)

    return to


@pytest.fixture
def clock():
    """Noon on a Wednesday, and ticking. Far ahead, so that the database's clock agrees on what
    has not opened yet."""
    with time_machine.travel(datetime(2099, 3, 18, 12, tzinfo=UTC)) as traveller:
        yield traveller


def require_servers():
    if missing := missing_servers():
        pytest.skip(f"needs {' and '.join(missing)}")


def running_service(mode, folder, stack, prelude="", **variables):
    """Start the service in `embedded` or `postgres` mode, until the stack closes.

    Its deals are the same in every run, and it is about noon there, so its day cannot turn.
    """
    servers = []
    if mode == "postgres":
        require_servers()
        servers = [stack.enter_context(migrated_postgres()), stack.enter_context(Redis())]
    else:
        copy_migrated_sqlite(folder / "data" / "league.sqlite3")
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
    service = Service(folder, *servers, **{"PATIENCE_TIME_ZONE": zone} | variables)
    service.shell(prelude + DEAL_FROM_FIXED_SEEDS)
    return stack.enter_context(service)


@pytest.fixture(scope="session")
def embedded_service(tmp_path_factory, pytestconfig):
    """Shared by many tests, so they must leave it running and may find others' results on it."""
    with ExitStack() as stack:
        folder = tmp_path_factory.mktemp("embedded")
        options = {"PATIENCE_THROTTLE": "off", "PATIENCE_PRIVATE_PUSH": "on"}
        options["path"] = pytestconfig.getoption("under")
        yield running_service("embedded", folder, stack, RUN_EVERY_RULESET, **options)


@pytest.fixture(scope="session")
def postgres_service(tmp_path_factory):
    with ExitStack() as stack:
        folder = tmp_path_factory.mktemp("postgres")
        yield running_service("postgres", folder, stack, RUN_EVERY_RULESET, PATIENCE_THROTTLE="off")


@pytest.fixture(params=["embedded", "postgres"])
def service(request):
    return request.getfixturevalue(f"{request.param}_service")

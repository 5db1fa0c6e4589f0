"""Settings are read once, at import, so these tests start a new process or load them afresh."""

import os
import re
import runpy
import secrets
import sys

import pytest
from django.test import Client

from common.environment import BadSetting
from common.throttling import client_address
from tests.ops.processes import ROOT
from tests.ops.steps import run
from tests.support.servers import free_port
from tests.support.service import PATIENCE, clean_environment

BEHIND_A_PROXY = {"PATIENCE_PROXIES": "1", "PATIENCE_HTTPS": "on"}
ORIGIN = "https://cards.example.org"
ABC = ["http://a", "http://b", "http://c"]
LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]


@pytest.fixture
def load(monkeypatch, tmp_path):
    """The settings that these variables give."""

    def load(**variables):
        monkeypatch.setattr(os, "environ", clean_environment(PATIENCE_DATA=tmp_path) | variables)
        return runpy.run_module("config.settings", run_name="fresh")

    return load


@pytest.fixture
def client_with(load, settings):
    def client_with(**variables):
        for name, value in load(**variables).items():
            if name.startswith(("CORS_", "SECURE_", "MIDDLEWARE", "TRUSTED_PROXIES")):
                setattr(settings, name, value)
        return Client()

    return client_with


pytestmark = pytest.mark.filterwarnings("ignore:'config.settings' found in sys.modules")


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@localhost/league"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost:port/league"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@localhost/league"),
        ("PATIENCE_ALLOWED_HOSTS", "https://example.org"),
        ("PATIENCE_CORS_ORIGINS", "*"),
        ("PATIENCE_CORS_ORIGINS", "https://example.org/play"),
        ("PATIENCE_DATA", __file__),
        ("PATIENCE_DAYS_AHEAD", "0"),
        ("PATIENCE_GRACE_MINUTES", "-5"),
        ("PATIENCE_HEARTBEAT_FILE", "/no/such/folder/heartbeat"),
        ("PATIENCE_HTTPS", "on"),
        ("PATIENCE_LOG_FORMAT", "xml"),
        ("PATIENCE_LOG_LEVEL", "loud"),
        ("PATIENCE_METRICS_TOKEN", "hunter2"),
        ("PATIENCE_HOST_SECRET", "hunter2"),
        ("PATIENCE_NEW_PLAYERS_PER_HOUR", "0"),
        ("PATIENCE_PROXIES", "nginx"),
        ("PATIENCE_SECRET_KEY", "hunter2"),
        ("PATIENCE_THROTTLE", "maybe"),
        ("PATIENCE_TIME_ZONE", "Mars/Olympus"),
        ("PATIENCE_TIME_ZONE", "../etc"),
        ("PATIENCE_WEB_WORKERS", "1.5"),
    ],
)
def test_a_bad_setting_names_its_variable_and_no_secret(load, variable, value):
    with pytest.raises(BadSetting, match=f"^{variable} ") as refusal:
        load(**{variable: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("variable", "text", "setting", "value"),
    [
        ("PATIENCE_CORS_ORIGINS", "http://a, http://b\thttp://c,", "CORS_ALLOWED_ORIGINS", ABC),
        (
            "PATIENCE_ALLOWED_HOSTS",
            "* .a.org,[::2]",
            "ALLOWED_HOSTS",
            ["*", ".a.org", "[::2]", *LOOPBACK],
        ),
        ("PATIENCE_DAYS_AHEAD", " 007\r", "DAYS_AHEAD", 7),
        ("PATIENCE_DAYS_AHEAD", " ", "DAYS_AHEAD", 14),
        ("PATIENCE_HEARTBEAT_FILE", "", "HEARTBEAT_FILE", None),
        ("PATIENCE_LOG_FORMAT", "JSON", "LOG_FORMAT", "json"),
        ("PATIENCE_NEW_PLAYERS_PER_HOUR", "2000", "NEW_PLAYERS_PER_HOUR", 2000),
        ("PATIENCE_SECRET_KEY", "$" + "k" * 49, "SECRET_KEY", "$" + "k" * 49),
        ("PATIENCE_THROTTLE", "", "THROTTLE", True),
        ("PATIENCE_THROTTLE", "On", "THROTTLE", True),
        ("PATIENCE_THROTTLE", "FALSE", "THROTTLE", False),
        ("PATIENCE_THROTTLE", "0", "THROTTLE", False),
        ("REDIS_URL", "redis://localhost", "REDIS_URL", "redis://localhost"),
    ],
)
def test_values_are_read_as_people_write_them(load, variable, text, setting, value):
    assert load(**{variable: text})[setting] == value


@pytest.mark.e2e
@pytest.mark.parametrize(
    "command",
    [
        [PATIENCE, "serve", "--port", "{port}"],
        [sys.executable, "manage.py", "migrate"],
        [sys.executable, "-m", "celery", "-A", "config", "worker"],
        [sys.executable, "-c", "import config.wsgi"],
    ],
    ids=["serve", "manage.py", "celery", "wsgi"],
)
def test_every_way_to_start_stops_at_a_bad_setting(tmp_path, command):
    """And so it has read our settings, though the shell names another project's."""
    environment = clean_environment(
        PATIENCE_DATA=tmp_path, PATIENCE_TIME_ZONE="Mars", DJANGO_SETTINGS_MODULE="shop.settings"
    )
    words = [word.format(port=free_port()) for word in command]
    done = run(*words, env=environment, cwd=ROOT)
    assert done.returncode == 1
    assert "PATIENCE_TIME_ZONE must name a zone" in done.stderr.splitlines()[-1]
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.e2e
def test_the_deployment_check_is_clean(tmp_path):
    environment = clean_environment(
        PATIENCE_DATA=tmp_path,
        PATIENCE_SECRET_KEY=secrets.token_hex(32),
        PATIENCE_ALLOWED_HOSTS="league.example.org",
        **BEHIND_A_PROXY,
    )
    command = ("manage.py", "check", "--deploy", "--fail-level", "DEBUG")
    done = run(sys.executable, *command, env=environment, cwd=ROOT)
    assert done.stdout + done.stderr == "System check identified no issues (2 silenced).\n"


def test_the_key_is_made_once_and_a_damaged_one_is_refused(load, tmp_path):
    assert load()["SECRET_KEY"] == load()["SECRET_KEY"]
    (tmp_path / "secret-key").write_text("")
    with pytest.raises(BadSetting, match="secret-key is too short"):
        load()


def test_the_database_url_may_override_our_options(load):
    url = "postgres://localhost/league?connect_timeout=9&prepare_threshold=off&sslmode=require"
    options = load(DATABASE_URL=url)["DATABASES"]["default"]["OPTIONS"]
    assert (options["connect_timeout"], options["prepare_threshold"]) == (9, None)
    assert options["sslmode"] == "require"


def test_a_database_password_may_hold_a_number_sign(load):
    database = load(DATABASE_URL="postgres://me:#abc@localhost/league")["DATABASES"]["default"]
    assert (database["PASSWORD"], database["NAME"]) == ("#abc", "league")


def test_the_manual_lists_every_variable():
    source = (ROOT / "config" / "settings.py").read_text()
    manual = (ROOT / "docs" / "running.md").read_text()
    variables = set(re.findall(r'"(PATIENCE_\w+|\w+_URL)"', source))
    assert len(variables) > 10
    assert {name for name in variables if f"| `{name}` |" not in manual} == set()


@pytest.mark.parametrize(
    ("proxies", "caller"), [("0", "127.0.0.1"), ("1", "192.0.2.2"), ("2", "192.0.2.1")]
)
def test_only_configured_proxies_may_say_who_is_calling(client_with, proxies, caller):
    forwarded = {
        "X-Forwarded-For": "192.0.2.66, 192.0.2.1, 192.0.2.2",
        "X-Forwarded-Proto": "https",
    }
    request = client_with(PATIENCE_PROXIES=proxies).get("/healthz", headers=forwarded).wsgi_request
    assert client_address(request) == caller
    assert request.is_secure() == (proxies != "0")


def test_https_redirects_all_but_the_probes(client_with):
    client = client_with(**BEHIND_A_PROXY)
    assert client.get("/api/v1/rulesets")["Location"] == "https://testserver/api/v1/rulesets"
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize(
    ("subdomains", "preload", "ending"),
    [("", "", ""), ("on", "", "; includeSubDomains"), ("on", "on", "; includeSubDomains; preload")],
)
def test_hsts_reaches_as_far_as_the_operator_chose(client_with, subdomains, preload, ending):
    choices = {"PATIENCE_HSTS_SUBDOMAINS": subdomains, "PATIENCE_HSTS_PRELOAD": preload}
    client = client_with(**BEHIND_A_PROXY, **choices)
    secure = client.get("/healthz", headers={"X-Forwarded-Proto": "https"})
    assert secure["Strict-Transport-Security"] == f"max-age=31536000{ending}"


def test_preload_needs_subdomains(load):
    with pytest.raises(BadSetting, match=r"^PATIENCE_HSTS_PRELOAD needs"):
        load(**BEHIND_A_PROXY, PATIENCE_HSTS_PRELOAD="on")


@pytest.mark.parametrize(
    ("listed", "path", "allowed"),
    [
        ("", "/api/v1/rulesets", False),
        (ORIGIN, "/api/v1/rulesets", True),
        ("https://other.example.org", "/api/v1/rulesets", False),
        (ORIGIN, "/healthz", False),
    ],
)
@pytest.mark.django_db
def test_only_listed_origins_may_call_the_api(client_with, listed, path, allowed):
    client = client_with(PATIENCE_CORS_ORIGINS=listed)
    preflight = {"Origin": ORIGIN, "Access-Control-Request-Method": "POST"}
    for response in (
        client.get(path, headers={"Origin": ORIGIN}),
        client.options(path, headers=preflight),
    ):
        assert response.get("Access-Control-Allow-Origin") == (ORIGIN if allowed else None)
        assert "Access-Control-Allow-Credentials" not in response

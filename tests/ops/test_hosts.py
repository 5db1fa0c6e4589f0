import socket

import pytest

from common import hosts


@pytest.fixture
def status(client, settings, monkeypatch):
    """With PATIENCE_ALLOWED_HOSTS unset, on a machine called Clubroom."""
    settings.ALLOWED_HOSTS, settings.HOSTS_ARE_SET = ["*"], False
    monkeypatch.setattr(socket, "gethostname", lambda: "Clubroom")
    monkeypatch.setattr(hosts, "_full_name", lambda: "clubroom.school.test")
    yield lambda host: client.get("/healthz", headers={"Host": host}).status_code
    hosts._is_this_machine.cache_clear()


def test_addresses_and_the_machines_own_names_are_served(status):
    addresses = ["192.168.1.20:8000", "203.0.113.7", "[fd00::1]:8000"]
    names = ["localhost", "CLUBROOM:8000", "clubroom.local.", "clubroom.school.test"]
    assert [host for host in addresses + names if status(host) != 200] == []


def test_no_other_name_is(status):
    names = ["stranger.test", "clubroom.stranger.test", "192.168.1.20.stranger.test", "a b", ""]
    assert [host for host in names if status(host) != 400] == []


@pytest.mark.parametrize("path", ["/", "/admin/", "/static/web/css/play.css", "/api/v1/rulesets"])
def test_the_refusal_names_the_setting(status, client, path):
    response = client.get(path, headers={"Host": "stranger.test"})
    assert (response.status_code, "PATIENCE_ALLOWED_HOSTS" in response.text) == (400, True)
    assert ("json" in response["Content-Type"]) == path.startswith("/api/")


def test_a_list_of_hosts_is_kept_to(client):
    assert client.get("/healthz", headers={"Host": "192.168.1.20"}).status_code == 400

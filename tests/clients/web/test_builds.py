"""The addresses of a build's files, and what the service worker is given."""

import json
import re

import pytest

from clients.web import builds
from clients.web.urls import EMBEDDED, PAGES
from notifications.push.messages import KINDS
from tests.clients.web.test_shell import address_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def build(client):
    response = client.get("/worker.js")
    assert response["Cache-Control"] == "no-cache"
    return json.loads(re.match(r"const BUILD = (.*);", response.text)[1])


def test_a_page_names_only_files_of_its_build_and_those_never_change(client, build):
    files = re.findall(r'"(/static/.*?)"', client.get("/").text)
    assert all(each.startswith(build["files"]) for each in files)
    assert "immutable" in client.get(files[0])["Cache-Control"]
    assert client.get(files[0].replace(builds.build(), "0" * 10)).status_code == 404


def test_the_bundle_has_every_file_that_a_page_can_need(client, build):
    saved = {each.removeprefix(build["files"]) for each in client.get(build["bundle"]).json()}
    files = {each.relative_to(builds.STATIC).as_posix() for each in builds.STATIC.rglob("*.*")}
    assert {each for each in files - saved if not each.endswith(".d.ts")} == {"web/icon.png"}
    assert client.get("/worker/0123456789.json").status_code == 404


def test_the_worker_opens_the_clients_pages_and_no_others(build):
    others = ["admin/", "api/v1/me", "healthz", "nope", *(f"embed/{each}" for each in EMBEDDED)]
    opened = [each for each in [*PAGES, *others] if re.match(build["pages"], address_of(each)[1:])]
    assert opened == PAGES


def test_an_app_added_from_the_install_page_starts_there(client):
    assert client.get("/manifest.json").json()["start_url"] == "/"
    assert "start_url" not in client.get("/manifest.json?start=here").json()


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_notification_has_its_switch(kind):
    assert f'"push.kind.{kind}":' in (builds.STATIC / "web/js/lang/en/app.js").read_text("utf-8")

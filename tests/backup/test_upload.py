"""Restoring from the set-up page."""

import gzip
import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from backup.folder import upload_path
from games.models import Challenge
from players.models import Player
from staff.organising.setup import issue_setup_code
from tests.staff.helpers import AdminClient
from tests.support.api import Api
from tests.support.league import make_challenge

pytestmark = pytest.mark.django_db

RELEASE = Path(__file__).parents[1] / "released" / "9c108c7"
BACKUP = (RELEASE / "backup.gz").read_bytes()


@pytest.fixture
def code(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    return issue_setup_code()


def send(code, content, client=None, **fields):
    fields |= {"code": code, "file": SimpleUploadedFile("backup.gz", content)}
    response = (client or Client()).post("/admin/setup/restore/", fields)
    return response.status_code, response.content.decode()


def test_nothing_is_stored_without_the_code(code):
    status, answer = send("B" * len(code), BACKUP, size=10**6)
    assert (status, "link is wrong" in answer) == (403, True)
    assert send(code, BACKUP, Client(enforce_csrf_checks=True), size=10**6)[0] == 403
    assert not upload_path().exists()


def test_a_league_with_a_player_is_never_replaced(code, api):
    assert "Or restore a backup" in AdminClient().read("setup/")
    assert send(code, BACKUP[:100], size=len(BACKUP))[0] == 202
    api.guest()
    assert "Or restore a backup" not in AdminClient().read("setup/")
    status, answer = send(code, BACKUP[100:], offset=100, size=len(BACKUP))
    assert (status, "This league has players" in answer) == (409, True)


@pytest.mark.parametrize(
    ("content", "fields", "cause"),
    [
        (b"", {}, "not empty"),
        (b"name\nAnn\n", {}, "not a whole backup"),
        (gzip.compress(b"{}"), {}, "not a backup"),
        (b"part", {"offset": 4, "size": 100}, "A part of the file is missing"),
        (b"part", {"size": 10**30}, "must be left for the league"),
    ],
    ids=["empty", "a roster", "other JSON", "a gap", "too large"],
)
def test_a_bad_upload_is_refused_with_its_cause(code, content, fields, cause):
    status, answer = send(code, content, **fields)
    assert (status, cause in answer) == (400, True), answer
    assert not upload_path().exists()


@pytest.mark.django_db(transaction=True)
def test_a_file_cut_short_changes_nothing_and_a_whole_one_is_restored(code, api):
    today = make_challenge()
    assert "not a whole backup" in send(code, BACKUP[:-2000])[1]
    assert (Challenge.objects.get(), Player.objects.count()) == (today, 0)

    for offset, status in [(0, 202), (6000, 202), (6000, 202), (12000, 200)]:
        part = BACKUP[offset : offset + 6000]
        assert send(code, part, offset=offset, size=len(BACKUP))[0] == status
    known = json.loads((RELEASE / "known.json").read_text())
    assert Api(api.http, known).get("/me")["name"] == known["name"]
    assert not upload_path().exists()
    # That league had no staff, so the same link goes on to make its administrator.
    assert "Set up your league" in AdminClient().read("setup/")
    assert send(code, BACKUP)[0] == 409

"""What any release stored still opens, whole."""

import gzip
import json
from pathlib import Path

import pytest

from cardrules.files.audit import audit
from tests.support.api import Api
from tests.support.fixtures import require_servers
from tests.support.servers import Postgres
from tests.support.service import Service

each_release = pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda folder: folder.name
)


def as_then(now, then):
    """A reply without the fields that later versions added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_then(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def check_league(service, release):
    known = json.loads((release / "known.json").read_text())
    with service:
        player = Api(service.http, known)
        replies = {path: player.get(path) for path in known["replies"]}
        assert as_then(replies, known["replies"]) == known["replies"]
        # Its days, and what its members' programs are told of, stay as they were.
        today = [each["ruleset"] for each in player.get("/challenges")["results"]]
        assert today == [each["id"] for each in player.get("/rulesets")["results"]]
        assert set(today) == {
            reply["ruleset"] for reply in known["replies"].values() if "commitment" in reply
        }
        service.api().post("/tokens", {"name": known["name"], "password": known["password"]})
        assert "No differences" in service.manage("rebuild_boards", "--check")


@each_release
def test_its_export_passes_the_audit(release):
    with (release / "board.jsonl").open("rb") as file:
        assert audit(file).results == 3


@pytest.mark.e2e
@each_release
def test_its_database_is_served(release, tmp_path):
    (tmp_path / "data").mkdir()
    database = gzip.decompress((release / "league.sqlite3.gz").read_bytes())
    (tmp_path / "data" / "league.sqlite3").write_bytes(database)
    check_league(Service(tmp_path), release)


@pytest.mark.e2e
@each_release
def test_its_backup_is_restored_to_postgres(release, tmp_path):
    require_servers()
    with Postgres() as postgres:
        service = Service(tmp_path, postgres)
        service.manage("restore", release / "backup.gz")
        check_league(service, release)

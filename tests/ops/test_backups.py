import gzip
import json
import shutil
import sqlite3
import sys
from contextlib import ExitStack

import pytest
from django.apps import apps

from tests.ops.processes import ROOT
from tests.ops.steps import once_ranked, rank_a_result, run, submit_a_result, todays
from tests.support.api import Api
from tests.support.databases import migrated_service
from tests.support.fixtures import require_servers
from tests.support.servers import Postgres, Redis
from tests.support.service import PATIENCE, Service

pytestmark = pytest.mark.e2e

PASSWORD = "correct horse battery"
# Staff and their permissions are rows that the API does not show.
APPOINT_STAFF = f"""
from django.contrib.auth.models import Permission
from django.contrib.admin.models import LogEntry
boss = Player.objects.create_superuser("Начальник", "{PASSWORD}")
boss.user_permissions.set(Permission.objects.all()[:3])
Deal.objects.first().seen_by.add(boss)
LogEntry.objects.log_actions(boss.pk, Deal.objects.all()[:1], 2, "Looked")
"""
# Through the ORM, so that it owes nothing to the code under test.
EVERY_ROW = """
from django.apps import apps
import json
for model in apps.get_models(include_auto_created=True):
    for row in sorted(model._base_manager.values_list(), key=lambda row: str(row[0])):
        print(model._meta.label, json.dumps(row, default=str, sort_keys=True))
"""
LATER_MIGRATION = """
from django.db import migrations, models

def give_badges(apps, editor):
    for player in apps.get_model("players.Player").objects.all():
        apps.get_model("later.Badge").objects.create(name=player.name)

class Migration(migrations.Migration):
    dependencies = [("players", "__latest__")]
    operations = [
        migrations.CreateModel(
            "Badge", [("id", models.AutoField(primary_key=True)), ("name", models.TextField())]
        ),
        migrations.RunPython(give_badges),
    ]
"""


def refusal(service, *arguments):
    done = run(PATIENCE, "manage", *arguments, env=service.environment)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def board_and_standings(api):
    pages = api.board(todays(api)["id"]), api.get("/standings")
    return [page["results"] for page in pages]


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """A stopped embedded league with tied ranks, staff and a result that is still pending."""
    with migrated_service(tmp_path_factory.mktemp("old")) as league:
        api = league.api()
        league.player, _ = rank_a_result(api, moves=2)
        for moves in (1, 1, 0):
            rank_a_result(api, moves)
        league.player.post("/groups", {"name": "Friends"})
        league.shell(APPOINT_STAFF)
        league.ranks = board_and_standings(api)
        league.child("verify").suspend()
        league.pending = submit_a_result(api, moves=0)
        league.manage("backup", league.folder / "live.gz")
        league.refusal_while_running = refusal(
            league, "restore", "--replace", league.folder / "live.gz"
        )
    league.backup = league.folder / "stopped.gz"
    league.manage("backup", league.backup)
    league.rows = league.shell(EVERY_ROW)
    return league


def test_the_move_to_postgres_and_back_keeps_every_row_and_rank(old, tmp_path):
    require_servers()
    with ExitStack() as stack:
        new = Service(tmp_path, stack.enter_context(Postgres()), stack.enter_context(Redis()))
        new.manage("restore", old.backup)
        assert new.shell(EVERY_ROW) == old.rows

        assert "add --replace" in refusal(new, "restore", old.backup)
        new.manage("restore", "--replace", old.folder / "live.gz")
        api = stack.enter_context(new).api()
        player, pending = old.pending
        assert once_ranked(Api(new.http, player.player), pending)["rank"] == 4
        for before, after in zip(old.ranks, board_and_standings(api), strict=True):
            assert [row for row in after if row["player"]["id"] != player.id] == before
        assert api.post("/tokens", {"name": "Начальник", "password": PASSWORD})
        assert rank_a_result(api, moves=2)[1]["rank"] == 1  # so ids go on from where they were
        new.manage("backup", tmp_path / "postgres.gz")

    (folder := tmp_path / "back").mkdir()
    back = Service(folder)
    back.manage("restore", tmp_path / "postgres.gz")
    assert "No differences" in back.manage("rebuild_boards", "--check")
    assert back.shell("print(Submission.objects.exclude(division='').count())") == "6\n"


def test_a_backup_can_be_piped_and_the_cards_stay_frozen(old, tmp_path):
    new = Service(tmp_path)
    pipe = '"$0" manage backup - | PATIENCE_DATA="$1" "$0" manage restore -'
    done = run("sh", "-c", pipe, PATIENCE, tmp_path / "data", env=old.environment)
    assert "Restored" in done.stdout, done.stderr
    assert new.shell(EVERY_ROW) == old.rows
    with new.database() as database, pytest.raises(sqlite3.IntegrityError, match="cannot change"):
        database.execute("UPDATE games_deal SET deck = 'AS'")


def test_a_backup_from_an_earlier_schema_is_brought_up_to_date(old, tmp_path):
    earlier = Service(tmp_path)
    shutil.copytree(old.folder / "data", tmp_path / "data")
    earlier.manage("migrate", "admin", "0001")
    earlier.manage("backup", tmp_path / "earlier.gz")
    earlier.manage("restore", "--replace", tmp_path / "earlier.gz")
    assert "[ ]" not in earlier.manage("showmigrations")
    assert earlier.shell(EVERY_ROW) == old.rows


def test_a_released_backup_gets_later_migrations_and_later_tables_are_saved(tmp_path):
    migrations = tmp_path / "later" / "migrations"
    migrations.mkdir(parents=True)
    (migrations / "__init__.py").touch()
    (migrations / "0001_initial.py").write_text(LATER_MIGRATION)
    (tmp_path / "later_settings.py").write_text(
        "from config.settings import *\nINSTALLED_APPS += ['later']"
    )
    later, backup = Service(tmp_path), tmp_path / "later.gz"
    options = ("--pythonpath", tmp_path, "--settings", "later_settings")

    def names(table):
        with later.database() as database:
            return sorted(database.execute(f"SELECT name FROM {table}"))

    later.manage("restore", ROOT / "tests/released/9c108c7/backup.gz", *options)
    assert names("later_badge") == names("players_player") != []

    with later.database() as database, database:
        database.execute("UPDATE later_badge SET name = 'Changed since'")
    badges = names("later_badge")
    later.manage("backup", backup, *options)
    later.manage("restore", "--replace", ROOT / "tests/released/9c108c7/backup.gz", *options)
    assert names("later_badge") == names("players_player")
    later.manage("restore", "--replace", backup, *options)
    assert names("later_badge") == badges

    # Going back: this version refuses the database, until an earlier backup replaces it.
    reason = "A later version has migrated this database (later.0001"
    for command in (["prepare"], ["migrate"], ["web", "--port", str(later.port)]):
        assert reason in refusal(later, *command)
    for server in (
        ["uvicorn", "config.asgi:application", "--port", str(later.port)],
        ["celery", "-A", "config", "worker"],
    ):
        done = run(sys.executable, "-m", *server, env=later.environment, cwd=ROOT)
        assert done.returncode == 1
        assert reason in done.stderr
    later.manage("restore", "--replace", ROOT / "tests/released/9c108c7/backup.gz")
    later.manage("migrate", *options)  # which would fail on a table that was left behind


def test_a_damaged_backup_changes_nothing(old, tmp_path):
    whole = (ROOT / "tests/released/9c108c7/backup.gz").read_bytes()  # its schema is made quickly
    text = gzip.decompress(whole)
    lines = text.splitlines(keepends=True)
    for content, reason in [
        (whole[:-5], "not a whole backup"),
        (gzip.compress(b"".join(lines[:-1])), "not a whole backup"),
        (text, "not a whole backup"),
        (b"", "not a backup"),
        (gzip.compress(text.replace(b'"columns"', b'"co1umns"')), "not a whole backup"),
        (gzip.compress(text.replace(b"0002_freeze", b"0999_future")), "later version"),
    ]:
        (tmp_path / "damaged.gz").write_bytes(content)
        assert reason in refusal(old, "restore", "--replace", tmp_path / "damaged.gz")
    assert old.shell(EVERY_ROW) == old.rows


def test_nothing_is_overwritten_by_accident(old):
    assert "exists already" in refusal(old, "backup", old.backup)
    assert "add --replace" in refusal(old, "restore", old.backup)
    assert "Stop it first" in old.refusal_while_running
    assert old.backup.stat().st_mode & 0o077 == 0


def test_sessions_and_stored_replies_are_left_out(old):
    lines = map(json.loads, gzip.decompress(old.backup.read_bytes()).splitlines())
    saved = {line["table"] for line in lines if isinstance(line, dict) and "table" in line}
    tables = {model._meta.concrete_model._meta.label_lower for model in apps.get_models()}
    assert tables - saved == {"sessions.session", "players.idempotencykey"}


def test_a_mistyped_data_folder_gives_no_empty_backup(tmp_path):
    assert "no league here" in refusal(Service(tmp_path), "backup", tmp_path / "backup.gz")
    assert [path.name for path in tmp_path.iterdir()] == ["data"]

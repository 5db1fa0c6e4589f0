"""What any release stored still opens, whole."""

import gzip
import io
import json
import re
from contextlib import ExitStack
from datetime import datetime, timedelta
from pathlib import Path

import pytest
import time_machine
from django.core.management import call_command
from django.db import IntegrityError
from playwright.sync_api import expect

from cardrules.files.exports import audit_export
from events.models import Event
from games.challenges import sealed_decks
from leaderboards.models import Submission
from leaderboards.ranking.rebuild import rebuild_boards
from league.webhooks.models import Webhook
from play.tasks import close_games
from tests.clients.web.visitor import PATIENCE_MS, Visitor
from tests.ops.steps import first_moves, todays
from tests.support.api import Api
from tests.support.browser import chromium
from tests.support.events import event_board, settle
from tests.support.fixtures import require_servers
from tests.support.servers import Postgres, wait_for
from tests.support.service import Service

RELEASES = sorted(known.parent for known in Path(__file__).parent.glob("*/known.json"))
LAST_RELEASE = Path(__file__).with_name("03ec031")

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def as_then(now, then):
    """A reply without the fields that later versions added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_then(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def known_of(release):
    return json.loads((release / "known.json").read_text())


def migrations_of(backup):
    with gzip.open(backup) as file:
        return json.loads(file.readline())["migrations"]


def check_replies(player, replies):
    for path, then in replies.items():
        assert as_then(player.get(path), then) == then, path


def check_league(service, release):
    known = known_of(release)
    player = Api(service.http, known)
    check_replies(player, known["replies"])
    # Its days, and what its members' programs are told of, stay as they were.
    today = [each["ruleset"] for each in player.get("/challenges")["results"]]
    assert today == [each["id"] for each in player.get("/rulesets")["results"]]
    assert set(today) == {
        reply["ruleset"] for reply in known["replies"].values() if "commitment" in reply
    }
    service.api().post("/tokens", {"name": known["name"], "password": known["password"]})
    assert "No differences" in service.manage("rebuild_boards", "--check")


def on_the_database_of(release, folder):
    (folder / "data").mkdir()
    database = gzip.decompress((release / "league.sqlite3.gz").read_bytes())
    (folder / "data" / "league.sqlite3").write_bytes(database)
    return Service(folder)


@each_release
def test_its_export_of_a_day_passes_the_audit(release):
    with (release / "board.jsonl").open("rb") as file:
        assert audit_export(file).results == 3


def test_version_1_of_an_events_export_passes_the_audit():
    with (LAST_RELEASE / "event.jsonl").open("rb") as file:
        assert audit_export(file).results == 3


@pytest.mark.e2e
@pytest.mark.parametrize("release", set(RELEASES) - {LAST_RELEASE}, ids=lambda folder: folder.name)
def test_its_database_is_served(release, tmp_path):
    with on_the_database_of(release, tmp_path) as service:
        check_league(service, release)


@pytest.mark.e2e
def test_an_upgrade_takes_a_backup_that_a_new_league_restores(tmp_path):
    with ExitStack() as stack:
        upgraded = stack.enter_context(on_the_database_of(LAST_RELEASE, tmp_path))
        [backup] = (tmp_path / "data" / "backups").glob("*-before-upgrade.gz")
        assert migrations_of(backup) == migrations_of(LAST_RELEASE / "backup.gz")
        check_league(upgraded, LAST_RELEASE)
        expect.set_options(timeout=PATIENCE_MS)
        browser = stack.enter_context(chromium())
        visitor, today = Visitor(browser, upgraded), todays(upgraded.api())
        visitor.open(f"/play/{today['id']}")
        visitor.play(first_moves(today)[0])
        visitor.wait_for_version(1)
        visitor.confirm("Finish")
        [row] = wait_for(lambda: upgraded.api().board(today["id"])["results"], seconds=120)
        assert (row["rank"], row["score"], row["player"]["id"]) == (1, 51, visitor.api.id)
        assert visitor.leave() == []
        upgraded.stop()

        (tmp_path / "new").mkdir()
        new = stack.enter_context(Service(tmp_path / "new"))
        page = browser.new_page()
        page.goto(re.search(r"http\S+/setup/#\w+", new.log.read_text())[0])
        # A gzip file may end in zeros. With them it goes up in several parts.
        padded = backup.read_bytes().ljust(2_500_000, b"\0")
        file = {"name": backup.name, "mimeType": "application/gzip", "buffer": padded}
        page.get_by_label("The backup").set_input_files(file)
        page.get_by_role("button", name="Restore the league").click()
        page.get_by_text("The league is restored.").wait_for(timeout=PATIENCE_MS)
        page.get_by_role("link", name="its admin").click()
        expect(page.get_by_role("button", name="Set up the league")).to_be_visible()  # no staff
        wait_for(lambda: len(new.api().get("/challenges")["results"]) == 8, seconds=120)
        check_league(new, LAST_RELEASE)


@pytest.mark.e2e
@each_release
def test_its_backup_is_restored_to_postgres(release, tmp_path):
    require_servers()
    with Postgres() as postgres:
        service = Service(tmp_path, postgres)
        service.manage("restore", release / "backup.gz")
        with service:
            check_league(service, release)


@pytest.mark.django_db(transaction=True)
def test_a_league_goes_on_from_the_moment_of_its_upgrade(api):
    known = known_of(LAST_RELEASE)
    player, events = Api(api.http, known), known["events"]
    with time_machine.travel(datetime.fromisoformat(known["at"]), tick=False) as clock:
        call_command("restore", LAST_RELEASE / "backup.gz", replace=True, stdout=io.StringIO())
        check_replies(player, known["replies"] | known["replies_at_that_time"])
        assert rebuild_boards(keep=False) == []
        unstarted = Event.objects.get(pk=events["unstarted"]).rounds
        assert set(unstarted.values_list("date", "opens_at", "ends_at", "closes_at")) == {
            (None,) * 4
        }
        assert {each.deal.deck for each in unstarted} <= set(sealed_decks())
        with pytest.raises(IntegrityError, match="cannot change"):
            Event.objects.get(pk=events["open"]).rounds.update(event=events["final"], round=9)
        assert Webhook.objects.get().types == ["day.closed"]
        assert Api(api.http, known["member"]).get("/me")["name"] == "Heron"
        for _ in range(2):  # the slip has become a card
            pupil = api.post("/tokens", {"code": known["slip"]["code"]})
            assert (pupil["id"], pupil["roster"]) == (known["slip"]["id"], True)

        clock.shift(timedelta(days=3))
        close_games()
        settle()
        carried_on = Submission.objects.filter(attempt__in=known["unfinished"])
        assert [each.score for each in carried_on] == [49, 49]
        rows = event_board(player, {"id": events["open"]})["results"]
        assert [(row["scores"], row["milliseconds"]) for row in rows] == [
            ([49], 9000),
            ([50], 4000),
        ]
        export = player.send("GET", f"/events/{events['final']}/export").content
        assert audit_export(io.BytesIO(export)).version == 2
        then = (LAST_RELEASE / "event.jsonl").read_bytes().replace(b"moved_at", b"scored_at")
        assert export.splitlines()[1:] == then.splitlines()[1:]
        assert Event.objects.get(pk=events["open"]).is_final
        assert Event.objects.filter(name="Friday night").count() == 2
        assert not Event.objects.get(pk=events["unstarted"]).is_final
        check_replies(player, known["replies"])  # final events' ranks and times, and the ratings
        assert rebuild_boards(keep=False) == []

"""Store a small league as this version writes it: python -m tests.released.make

Run it once for each release. What it made for an earlier one is never changed.
"""

import gzip
import io
import json
import os
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from pathlib import Path

import django
import httpx
import time_machine

from tests.support.api import Api
from tests.support.service import clean_environment

# Long ago, so that a server which opens the league finds every challenge closed.
FIRST_DAY = datetime(2026, 1, 5, 12, tzinfo=UTC)
PASSWORD = "correct horse battery"


def manage(*arguments):
    from django.core.management import call_command

    call_command(*arguments, stdout=io.StringIO())


def play_two_days(api, clock):
    """Returns a player, and the paths whose replies must keep their meaning."""
    from cardrules.registry import RULESETS
    from games.models import Deal, Hint
    from leaderboards.models import Review, Submission
    from tests.support.league import make_challenge, work

    player, rival, cheat = api.register("Ёжик"), api.guest(), api.guest()
    bot = api.register("sample bot", bot=True)
    group = player.post("/groups", {"name": "Friends"})
    rival.post("/groups/join", {"invite": group["invite"]})
    paths = ["/me", "/me/data", f"/groups/{group['id']}", f"/players/{player.id}/results"]
    for rulesets in (RULESETS, ["all-in-a-row"]):
        for challenge in map(make_challenge, rulesets):
            line, results = challenge.deal.line, {}
            for who, short_by in ((player, 2), (rival, 2), (bot, 0), (cheat, 1)):
                attempt = who.play(who.start(challenge), line[: len(line) - short_by])
                results[who] = who.finish(attempt)["id"]
            manage("moderate", "void-result", results[cheat], "--reason", "A sample")
            board = f"/challenges/{challenge}/leaderboard"
            paths += [f"/challenges/{challenge}", board, f"{board}?board=bots"]
            paths += [f"/submissions/{results[player]}/review"]
        clock.shift(timedelta(days=1))
    practice = player.play(
        player.post("/attempts", {"ruleset": "all-in-a-row", "number": 24}), ["4S"]
    )
    hint = player.post(f"/attempts/{practice['id']}/hints", {"version": 1})
    work(Submission, Deal, Hint, Review)
    paths += [f"/attempts/{practice['id']}", f"/hints/{hint['id']}"]
    paths += ["/standings?period=all", f"/standings?period=2026-01&group={group['id']}"]
    return player, paths


def main(data):
    environment = clean_environment(PATIENCE_DATA=data, PATIENCE_THROTTLE="off")
    os.environ.clear()
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()
    from config.wsgi import application

    folder = Path(__file__).with_name(version("patience-league"))
    folder.mkdir()
    manage("migrate")
    api = Api(httpx.Client(transport=httpx.WSGITransport(application), base_url="http://localhost"))
    with time_machine.travel(FIRST_DAY) as clock:
        player, paths = play_two_days(api, clock)
    known = {"name": "Ёжик", "password": PASSWORD, "token": player.player["token"]}
    known["replies"] = {path: player.get(path) for path in paths}
    (folder / "known.json").write_text(json.dumps(known, ensure_ascii=False) + "\n")
    export = api.send("GET", "/challenges/2026-01-05-accordion-dealt/export")
    (folder / "board.jsonl").write_bytes(export.content)
    manage("backup", folder / "backup.gz")
    with closing(sqlite3.connect(data / "league.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(data / "copy")])
    (folder / "league.sqlite3.gz").write_bytes(gzip.compress((data / "copy").read_bytes()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))

"""Store a small league as this version writes it: python -m tests.released.make COMMIT

Run it once for each release, named by its commit. What it made for an earlier one is never changed.
"""

import gzip
import io
import json
import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import django
import httpx
import time_machine

from tests.support.api import Api
from tests.support.service import clean_environment


def main(folder, data):
    environment = clean_environment(PATIENCE_DATA=data, PATIENCE_THROTTLE="off")
    os.environ.clear()
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()
    from django.core.management import call_command

    from config.wsgi import application
    from tests.released import sample

    folder.mkdir()
    call_command("migrate", verbosity=0)
    api = Api(httpx.Client(transport=httpx.WSGITransport(application), base_url="http://localhost"))
    with time_machine.travel(sample.FIRST_DAY) as clock:
        player, known, paths = sample.play(api, clock)
    known["replies"] = {path: player.get(path) for path in paths}
    (folder / "known.json").write_text(json.dumps(known, ensure_ascii=False) + "\n")
    exports = {
        "board.jsonl": "/challenges/2026-01-05-accordion-dealt/export",
        "event.jsonl": f"/events/{known['events']['final']}/export",
    }
    for name, path in exports.items():
        (folder / name).write_bytes(player.send("GET", path).raise_for_status().content)
    call_command("backup", folder / "backup.gz", stdout=io.StringIO())
    with closing(sqlite3.connect(data / "league.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(data / "copy")])
    (folder / "league.sqlite3.gz").write_bytes(gzip.compress((data / "copy").read_bytes()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(__file__).with_name(sys.argv[1]), Path(scratch))

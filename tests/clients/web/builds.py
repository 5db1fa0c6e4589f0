"""A league whose web client can be swapped for another build, at the same address."""

import shutil
import subprocess
import sys

import httpx

from clients.web.builds import HERE
from tests.support.databases import copy_migrated_sqlite
from tests.support.servers import wait_for
from tests.support.service import Service

# Only the web server. Its pages come late, so the worker has to open them from its own copy.
SERVE = """
import sys, time
from django.core.servers.basehttp import run
from config.wsgi import application
from league.settings import change_league

def slow(request, respond):
    if not request["PATH_INFO"].startswith(("/static/", "/api/")):
        time.sleep(0.3)
    return application(request, respond)

change_league(name=sys.argv[2])
run("127.0.0.1", int(sys.argv[1]), slow, threading=True)
"""


class Builds(Service):
    def __init__(self, folder):
        super().__init__(folder, PATIENCE_THROTTLE="off")
        copy_migrated_sqlite(self.folder / "data" / "league.sqlite3")

    def start(self, build="one", name="Kings"):
        """Each of a build's scripts adds its name to `window.builds` as it runs."""
        if not (copy := self.folder / build).exists():
            shutil.copytree(HERE.parent, copy / "clients")
            for script in copy.glob("clients/web/static/**/*.js"):
                with script.open("a") as file:
                    file.write(f"(globalThis.builds ??= new Set()).add('{build}');")
        command = [sys.executable, "-c", SERVE, str(self.port), name]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=self.environment, cwd=copy, stderr=log)
        wait_for(self._answers, seconds=120, ignoring=httpx.TransportError)

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        return self.http.get("/api/v1/league").is_success

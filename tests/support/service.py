"""The real service: `patience serve` with its web server, workers and beat."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import psutil
import psycopg

from tests.support.api import Api
from tests.support.servers import free_port, wait_for

PATIENCE = str(Path(sys.executable).with_name("patience"))


def clean_environment(**variables):
    """This process's environment, less its settings for the league."""
    ours = ("PATIENCE_", "DATABASE_URL", "REDIS_URL", "DJANGO_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {name: str(value) for name, value in variables.items()}


@contextmanager
def paused(process):
    process.suspend()
    try:
        yield
    finally:
        process.resume()


class Service:
    program = PATIENCE

    def __init__(self, folder, postgres=None, redis=None, path="", **variables):
        """With a path such as `/liga`, the league lives under it, and `url` ends with it."""
        self.folder, self.postgres, self.redis = Path(folder), postgres, redis
        self.port, self.path = free_port(), path
        self.url = f"http://127.0.0.1:{self.port}{path}"
        if path:
            variables.setdefault("PATIENCE_URL", self.url)
        self.log = self.folder / "serve.log"
        self.environment = clean_environment(
            PATIENCE_DATA=self.folder / "data",
            DATABASE_URL=postgres.url if postgres else "",
            REDIS_URL=redis.url if redis else "",
            # Two weeks of deals take a minute of CPU, and full stocks add to that.
            **{"PATIENCE_DAYS_AHEAD": 1, "PATIENCE_STOCK": 1} | variables,
        )
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        self.http.close()

    def start(self):
        self.launch()
        self.wait_until_ready()

    def wait_until_ready(self):
        wait_for(self._is_ready, seconds=300, ignoring=httpx.TransportError)

    def launch(self):
        """Start it without waiting until it is ready."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [self.program, "serve", "--port", str(self.port)],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )

    def _is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        return self.http.get("/readyz").status_code == 200

    def stop(self, with_signal=signal.SIGTERM):
        self.process.send_signal(with_signal)
        return self.process.wait(30)

    def child(self, name):
        """A process such as web or beat, or the worker of a queue such as verify."""
        if name in ("events", "hints", "review", "deals", "webhooks"):
            name = "jobs"

        def find():
            family = psutil.Process(self.process.pid).children(recursive=True)  # parents first
            living = (each for each in family if each.status() != psutil.STATUS_ZOMBIE)
            return next((each for each in living if name in each.name().split(",")), None)

        return wait_for(find, ignoring=psutil.NoSuchProcess)

    def database(self):
        """A connection of one's own, for a `with` block."""
        if self.postgres:
            return psycopg.connect(self.postgres.url, autocommit=True)
        return closing(sqlite3.connect(self.folder / "data" / "league.sqlite3", timeout=30))

    def api(self):
        """An anonymous client. Its `guest()` gives one for a new player."""
        return Api(self.http)

    def manage(self, *arguments, **variables):
        command = [self.program, "manage", *arguments]
        done = subprocess.run(
            command, env=self.environment | variables, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def shell(self, code):
        """Run Python beside the service, with its models imported, and return what it prints."""
        return self.manage("shell", "--verbosity", "0", "--command", code)

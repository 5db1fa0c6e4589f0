import logging.config
import os
import shlex
import signal
import socket
import sqlite3
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

import click
from platformdirs import user_cache_path

from ops.locks import InUse, lock_folder, reserve_port
from ops.supervisor import Child, stop_all

EVERY_ADDRESS = ("0.0.0.0", "::")
TICK_SECONDS = 0.1


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--data", metavar="DIR", help="The data folder. [default: PATIENCE_DATA, or yours]")
def serve(host: str, port: int, data: str | None) -> None:
    """Run the league: web server, workers and beat."""
    try:
        with reserve_port(host, port):
            folder = _configure(host, data)
            with lock_folder(folder):
                League(host, port, folder).run()
    except InUse as error:
        raise click.ClickException(str(error)) from None


def _configure(host: str, data: str | None) -> Path:
    """Check the settings, and leave them in the environment as the children should find them."""
    from django.conf import settings

    from config.environment import load_settings

    os.umask(0o077)  # the database holds future decks
    if data:
        os.environ["PATIENCE_DATA"] = data
    if not os.environ.get("PATIENCE_ALLOWED_HOSTS"):
        os.environ["PATIENCE_ALLOWED_HOSTS"] = "*" if host in EVERY_ADDRESS else _in_url(host)
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]  # another project's broker, which Celery would prefer to ours
    load_settings()
    logging.config.dictConfig(settings.LOGGING)
    folder: Path = settings.DATA_FOLDER
    os.environ["PATIENCE_DATA"] = str(folder)
    if not _is_writable(user_cache_path("patience-league")):  # a service account with no home
        os.environ.setdefault("NUMBA_CACHE_DIR", str(folder / "cache"))
    return folder


@dataclass
class League:
    """All the work is done by children, so that this process can be stopped at any moment."""

    host: str
    port: int
    folder: Path
    children: list[Child] = field(default_factory=list)
    stopping: bool = False

    def run(self) -> None:
        for signal_number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(signal_number, self._stop)
        click.echo(f"Starting on {self.folder}. A first start compiles the solver: up to a minute.")
        with ExitStack() as stack:
            stack.callback(stop_all, self.children)
            self._prepare()
            if not os.environ.get("DATABASE_URL", "").strip():
                # SQLite deletes its WAL index when the last connection closes, and a reader
                # could not make a new one on a full disk.
                database = sqlite3.connect(self.folder / "league.sqlite3")
                stack.enter_context(closing(database)).execute("PRAGMA user_version")
            # Alone, so that the solver is compiled once, and is there for the first result.
            heartbeat = self.folder / "verify.heartbeat"
            heartbeat.unlink(missing_ok=True)
            verifier = self._worker("verify", PATIENCE_HEARTBEAT_FILE=str(heartbeat))
            self._supervise([verifier], until=heartbeat.exists)
            self._supervise([self._web()], until=self._is_listening)
            if not self.stopping:
                self._announce()
            beat = Child("beat", _celery("beat"), self.folder)
            slow = [self._worker("hints", niceness=5), self._worker("review,deals", niceness=15)]
            webhooks = self._worker("webhooks", niceness=5)
            self._supervise([beat, webhooks, *slow], until=lambda: False)

    def _stop(self, *_: object) -> None:
        self.stopping = True

    def _prepare(self) -> None:
        command = _python("config", "manage", "prepare", "--address", self._address)
        child = Child("preparation", command, self.folder)
        process = child.start()
        self._supervise([], until=lambda: process.poll() is not None)
        stop_all([child])
        if process.returncode and not self.stopping:
            sys.exit(1)  # it has said why

    def _supervise(self, more: Sequence[Child], until: Callable[[], bool]) -> None:
        self.children += more
        while not (self.stopping or until()):
            for child in self.children:
                child.keep_alive()
            time.sleep(TICK_SECONDS)

    def _web(self) -> Child:
        command = _python("config", "manage", "granian", "--host", self.host, "--port")
        command.append(str(self.port))
        return Child("web server", command, self.folder, stop_signal=signal.SIGTERM)

    def _worker(self, queues: str, niceness: int = 0, **variables: str) -> Child:
        """It is killed outright at the end: an unfinished job is still a row, and is done again."""
        name = queues.partition(",")[0]
        command = _celery("worker", "--pool", "solo", "--queues", queues)
        command += ["--hostname", f"{name}-{self.port}@%h"]
        command += ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        return Child(f"{name} worker", command, self.folder, variables, niceness)

    def _is_listening(self) -> bool:
        with suppress(OSError), socket.create_connection((self.host, self.port), timeout=0.2):
            return True
        return False

    @property
    def _address(self) -> str:
        host = "localhost" if self.host in EVERY_ADDRESS else _in_url(self.host)
        return f"http://{host}:{self.port}/"

    def _announce(self) -> None:
        address = self._address
        script = Path(sys.executable).with_name("patience")
        patience = [str(script)] if script.exists() else _python("config")
        command = shlex.join([*patience, "manage", "createsuperuser"])
        same = " with the same DATABASE_URL" if os.environ.get("DATABASE_URL") else ""
        click.echo(f"Patience League is at {address} (Ctrl-C stops it).")
        click.echo(f"To make a staff account for {address}admin/ from a shell, run{same}:")
        click.echo(f"  PATIENCE_DATA={shlex.quote(str(self.folder))} {command}")


def _python(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-m", module, *arguments]


def _celery(*arguments: str) -> list[str]:
    return _python("celery", "--quiet", "--skip-checks", "--app", "config", *arguments)


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _is_writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)

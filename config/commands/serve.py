import fcntl
import os
import shlex
import signal
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event

import click

from config.commands.manage import load_settings
from config.supervisor import Child, stop_all

EVERY_ADDRESS = ("0.0.0.0", "::")


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--data", metavar="DIR", help="The data folder. [default: PATIENCE_DATA, or yours]")
def serve(host: str, port: int, data: str | None) -> None:
    """Run the league: web server, workers and beat."""
    _require_free_port(host, port)
    if data:
        os.environ["PATIENCE_DATA"] = data
    os.environ.setdefault("PATIENCE_ALLOWED_HOSTS", "*" if host in EVERY_ADDRESS else _in_url(host))
    load_settings()
    from django.conf import settings

    folder: Path = settings.DATA_FOLDER
    os.environ["PATIENCE_DATA"] = str(folder)
    stopping = Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(signal_number, lambda *_: stopping.set())

    with _only_server_of(folder):
        if _prepare(folder, stopping):
            _run(_children(host, port, settings.WEB_WORKERS, folder), host, port, folder, stopping)


def _prepare(folder: Path, stopping: Event) -> bool:
    """In a child, so that this process stays small and can be stopped at any moment."""
    click.echo("Preparing the database and today's deals. A first start compiles the solver.")
    child = Child("prepare", _python("config", "manage", "prepare"), folder)
    process = child.start()
    while process.poll() is None and not stopping.is_set():
        time.sleep(0.05)
    stop_all([child])
    if process.returncode and not stopping.is_set():
        sys.exit(1)
    return not stopping.is_set()


def _children(host: str, port: int, web_workers: int, folder: Path) -> list[Child]:
    def worker(queues: str, niceness: int) -> Child:
        name = queues.partition(",")[0]
        options = f"worker --pool solo --queues {queues} --hostname {name}@%h"
        options += " --without-gossip --without-mingle --without-heartbeat"
        # Killed outright: an unfinished job is still a row, and is done again.
        return Child(
            f"{name} worker", [*celery, *options.split()], folder, niceness, signal.SIGKILL
        )

    celery = _python("celery", "--quiet", "--app", "config")
    web = f"--interface wsgi --host {host} --port {port} --workers {web_workers}"
    web += " --blocking-threads 4 --respawn-failed-workers --workers-kill-timeout 3"
    web += " --no-ws --log-level warning config.wsgi:application"
    return [
        Child("web", _python("granian", *web.split()), folder),
        worker("verify", niceness=0),
        worker("hints", niceness=5),
        worker("review,deals", niceness=15),
        Child("beat", [*celery, "beat"], folder, stop_signal=signal.SIGKILL),
    ]


def _run(children: list[Child], host: str, port: int, folder: Path, stopping: Event) -> None:
    announced = False
    try:
        while not stopping.is_set():
            for child in children:
                child.keep_alive()
            if not announced and (announced := _is_listening(host, port)):
                _announce(host, port, folder)
            time.sleep(0.1)
    finally:
        stop_all(children)


def _announce(host: str, port: int, folder: Path) -> None:
    address = f"http://{'localhost' if host in EVERY_ADDRESS else _in_url(host)}:{port}/"
    command = shlex.join([*_python("config"), "manage", "createsuperuser"])
    if (script := Path(sys.executable).with_name("patience")).exists():
        command = f"{shlex.quote(str(script))} manage createsuperuser"
    click.echo(f"Patience League is at {address} (Ctrl-C stops it).")
    click.echo(f"To make a staff account for {address}admin/, run:")
    click.echo(f"  PATIENCE_DATA={shlex.quote(str(folder))} {command}")


def _python(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-m", module, *arguments]


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _require_free_port(host: str, port: int) -> None:
    """The web server shares its port with any other that asks to, so it would not tell us."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "Unknown host"
        raise click.ClickException(
            f"Cannot listen on {host} port {port}: {reason}. Try another --port or --host."
        ) from None


def _is_listening(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), timeout=0.2).close()
    except OSError:
        return False
    return True


@contextmanager
def _only_server_of(folder: Path) -> Iterator[None]:
    with (folder / "serve.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise click.ClickException(f"Another server is using {folder}.") from None
        yield

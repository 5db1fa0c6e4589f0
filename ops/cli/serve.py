import os
import shlex
import signal
import socket
import sys
from contextlib import suppress
from functools import partial
from io import StringIO
from ipaddress import ip_address
from multiprocessing import Pipe
from pathlib import Path
from urllib.parse import urlsplit

import click
from platformdirs import user_cache_path

from ops.cli import workers
from ops.cli.manage import run_django
from ops.locks import lock_folder, reserve_port
from ops.supervisor import Child, Supervisor, stop_all


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--data", metavar="DIR", help="The data folder. [default: PATIENCE_DATA, or yours]")
@click.option("--in-container", is_flag=True, help="Keep this machine's own address out of links.")
def serve(host: str, port: int, data: str | None, in_container: bool) -> None:
    """Run the league: web server, workers and beat."""
    with reserve_port(host, port):
        folder = _configure("127.0.0.1" if in_container else host, port, data)
        with lock_folder(folder):
            _run_league(host, port, folder)


def _configure(host: str, port: int, data: str | None) -> Path:
    """Check the settings, and leave them in the environment as the children should find them."""
    from django.conf import settings

    from common.environment import LISTENING_VARIABLE, load_settings

    os.umask(0o077)  # the database holds future decks
    if data:
        os.environ["PATIENCE_DATA"] = data
    os.environ[LISTENING_VARIABLE] = f"{host}:{port}"
    if not os.environ.get("PATIENCE_ALLOWED_HOSTS") and _is_a_name(host):
        os.environ["PATIENCE_ALLOWED_HOSTS"] = host
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]  # another project's broker, which Celery would prefer to ours
    load_settings()
    folder: Path = settings.DATA_FOLDER
    os.environ["PATIENCE_DATA"] = str(folder)
    if not _is_writable(user_cache_path("patience-league")):  # a service account with no home
        os.environ.setdefault("NUMBA_CACHE_DIR", str(folder / "cache"))
    return folder


def _run_league(host: str, port: int, folder: Path) -> None:
    """This process loads Django once. On Linux it forks the rest, so that they share its memory.

    All the work is done by children, so that it can be stopped at any moment.
    """
    from ops.management.database import empty_write_ahead_log

    with Supervisor() as supervisor:
        click.echo(f"Starting on {folder}. A first start compiles the solver: up to a minute.")
        os.chdir(folder)  # for the children too: Celery imports from here first
        workers.load_application()
        _prepare(supervisor)
        # The solver comes first, so that it is there for the first result.
        is_loaded, loaded = Pipe(duplex=False)
        run_workers = partial(workers.run_workers, port, partial(loaded.send, True))
        supervisor.supervise([Child("verify,beat", run_workers)], until=is_loaded.poll)
        web = Child("web", partial(_run_web, host, port), stop_signal=signal.SIGTERM)
        supervisor.supervise([web], until=partial(_is_listening, host, port))
        if not supervisor.stopping:
            _announce(folder)
        supervisor.supervise([])
    empty_write_ahead_log()


def _prepare(supervisor: Supervisor) -> None:
    command = ["patience manage", "prepare", "--address", _organisers_url()]
    child = Child("prepare", partial(run_django, command))
    process = child.start()
    supervisor.supervise([], until=lambda: process.exitcode is not None)
    stop_all([child])
    if process.exitcode and not supervisor.stopping:
        sys.exit(1)  # it has said why


def _is_listening(host: str, port: int) -> bool:
    with suppress(OSError), socket.create_connection((host, port), timeout=0.2):
        return True
    return False


def _announce(folder: Path) -> None:
    address = _organisers_url()
    script = Path(sys.executable).with_name("patience")
    patience = [str(script)] if script.exists() else [sys.executable, "-m", "ops.cli"]
    command = shlex.join([*patience, "manage", "createsuperuser"])
    same = " with the same DATABASE_URL" if os.environ.get("DATABASE_URL") else ""
    click.echo(f"Patience League is at {address} (Ctrl-C stops it).")
    click.echo(f"To make a staff account for {address}admin/ from a shell, run{same}:")
    click.echo(f"  PATIENCE_DATA={shlex.quote(str(folder))} {command}")
    _invite_phones()


def _organisers_url() -> str:
    from django.conf import settings

    from common.urls import listening_url

    return f"{settings.PUBLIC_URL or settings.PROXY_URL or listening_url()}/"


def _invite_phones() -> None:
    import segno

    from common.urls import is_loopback, public_url

    url = public_url()
    if not is_loopback(urlsplit(url).hostname):
        segno.make_qr(url).terminal(picture := StringIO(), compact=True)
        click.echo(f"Phones can open {url} or scan this:")
        for line in picture.getvalue().splitlines():  # a scanner needs dark on light
            click.secho(line, fg="bright_white", bg="black")


def _run_web(host: str, port: int) -> None:
    """Not through `manage web`, whose set-up would unshare 13 MB in a process that only waits."""
    workers.load_application()
    from ops.web.processes import run_web

    run_web(host, port, preload=False)


def _is_a_name(host: str) -> bool:
    with suppress(ValueError):
        return not ip_address(host)
    return True


def _is_writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)

import os
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from ops import open_files
from ops.supervisor import Child, Supervisor
from ops.web import server


class Command(BaseCommand):
    help = "Run the production web server alone, with no workers and no beat."
    requires_system_checks = []  # they would import the metrics before these have their folder

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", default=8000, type=int)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        open_files.raise_limit()
        with _shared_metrics(host, port), Supervisor() as supervisor:
            server.configure()  # before the fork, so that a new process serves at once
            try:
                listeners = server.listen(host, port, settings.WEB_WORKERS)
            except OSError as error:
                raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None
            child = partial(Child, "uvicorn", folder=Path.cwd(), stop_signal=signal.SIGTERM)
            supervisor.supervise([child(partial(server.serve, each)) for each in listeners])


@contextmanager
def _shared_metrics(host: str, port: int) -> Iterator[None]:
    """Their files are memory-mapped, and on a full disk a write to one would raise SIGBUS."""
    parent = Path("/dev/shm" if os.access("/dev/shm", os.W_OK) else tempfile.gettempdir())
    prefix = f"patience-metrics-{host}-{port}-"
    for left_by_a_crash in parent.glob(f"{prefix}*"):
        shutil.rmtree(left_by_a_crash, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=prefix, dir=parent) as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        yield

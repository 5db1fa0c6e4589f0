"""The web server's processes, and the parent that keeps them running."""

import os
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError

from ops import open_files
from ops.supervisor import Child, Supervisor
from ops.web import server


def run_web(host: str, port: int, *, preload: bool) -> None:
    """With `preload` they share one copy of the application, and a new one serves at once."""
    open_files.raise_limit()
    with _shared_metrics(host, port), Supervisor() as supervisor:
        if preload:
            server.configure()
        try:
            listeners = server.listen(host, port, settings.WEB_WORKERS)
        except OSError as error:
            raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None
        child = partial(Child, "uvicorn", stop_signal=signal.SIGTERM)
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

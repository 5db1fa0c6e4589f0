"""Parts of the league started by hand, as a developer or a container would start them."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]


def with_our_programs(environment):
    """As if the virtual environment had been activated."""
    return environment | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}


@contextmanager
def started(command, environment, log, folder):
    with log.open("a") as output:
        process = subprocess.Popen(
            command,
            env=with_our_programs(environment),
            cwd=folder,
            stdout=output,
            stderr=output,
            process_group=0,
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

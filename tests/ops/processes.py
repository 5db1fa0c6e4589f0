"""Parts of the league started by hand, as a developer or a container would start them."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def require_program(name):
    if not (path := shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip(f"needs {name}")
    return path


def start_through(service, script):
    """Have a shell script start the service. It ends with `exec "$@"`, or the like."""
    wrapper = service.folder / "wrapper"
    wrapper.write_text(f'#!/bin/sh\nset -e -- "{service.program}" "$@"\n{script}\n')
    wrapper.chmod(0o700)
    service.program = wrapper
    return service


def with_our_programs(environment):
    """As if the virtual environment had been activated."""
    return environment | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}


@contextmanager
def started(command, environment, log, folder, **options):
    with log.open("a") as output:
        process = subprocess.Popen(
            command,
            env=with_our_programs(environment),
            cwd=folder,
            stdout=output,
            stderr=output,
            process_group=0,
            **options,
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

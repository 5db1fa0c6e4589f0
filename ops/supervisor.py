"""Keep child processes running, and leave none behind."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

logger = logging.getLogger("config.supervisor")  # log filters rely on the name

STOP_SECONDS = 8
FIRST_RESTART_DELAY, MAX_RESTART_DELAY = 0.25, 30
_PR_SET_PDEATHSIG = 1


def die_with(parent: int) -> None:
    """End this process with its parent, even one killed outright. Only Linux can."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


@dataclass
class Child:
    name: str
    command: Sequence[str]
    folder: Path
    variables: Mapping[str, str] = field(default_factory=dict)
    niceness: int = 0
    stop_signal: signal.Signals = signal.SIGKILL

    def __post_init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._started_at = self._restart_at = 0.0
        self._delay = FIRST_RESTART_DELAY

    def start(self) -> subprocess.Popen[bytes]:
        self._started_at = time.monotonic()
        # A group of its own: Ctrl-C reaches only us, and its own children can be found later.
        self._process = subprocess.Popen(
            self.command,
            cwd=self.folder,
            env={**os.environ, **self.variables},
            stdin=subprocess.DEVNULL,
            process_group=0,
            preexec_fn=partial(self._before_exec, os.getpid()),
        )
        return self._process

    def _before_exec(self, supervisor: int) -> None:
        os.nice(self.niceness)
        die_with(supervisor)

    def keep_alive(self) -> None:
        """Restart after a death, waiting longer each time that it dies soon after a start."""
        now = time.monotonic()
        if self._process is None:
            if now >= self._restart_at:
                self.start()
        elif (status := self._process.poll()) is not None:
            self.reap(timeout=0)
            if now - self._started_at > MAX_RESTART_DELAY:
                self._delay = FIRST_RESTART_DELAY
            logger.error("The %s ended with status %s. Restarting it.", self.name, status)
            self._restart_at = now + self._delay
            self._delay = min(2 * self._delay, MAX_RESTART_DELAY)

    def ask_to_stop(self) -> None:
        if self._process:
            self._process.send_signal(self.stop_signal)

    def reap(self, timeout: float) -> None:
        if self._process:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(timeout)
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._process = None


def stop_all(children: Sequence[Child]) -> None:
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + STOP_SECONDS
    for child in children:
        child.reap(timeout=max(0.0, deadline - time.monotonic()))

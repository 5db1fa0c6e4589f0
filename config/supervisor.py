"""Keep child processes running, and leave none behind."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

STOP_SECONDS = 8
MAX_RESTART_DELAY = 30
_PR_SET_PDEATHSIG = 1


@dataclass
class Child:
    name: str
    command: Sequence[str]
    folder: Path
    niceness: int = 0
    stop_signal: signal.Signals = signal.SIGTERM

    def __post_init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._started_at = self._restart_at = 0.0
        self._delay = 0.5

    def start(self) -> subprocess.Popen[bytes]:
        self._started_at = time.monotonic()
        # A session of its own: Ctrl-C reaches only us, and its own children can be found later.
        self._process = subprocess.Popen(
            self.command,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=self._prepare,
        )
        return self._process

    def _prepare(self) -> None:
        os.nice(self.niceness)
        if sys.platform == "linux":  # stop even if the supervisor is killed outright
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, self.stop_signal)

    def keep_alive(self) -> None:
        """Restart after a death, waiting longer each time that it dies young."""
        now = time.monotonic()
        if self._process is None:
            if now >= self._restart_at:
                self.start()
        elif (status := self._process.poll()) is not None:
            self.reap(timeout=0)
            died_young = now - self._started_at < MAX_RESTART_DELAY
            self._delay = min(2 * self._delay, MAX_RESTART_DELAY) if died_young else 0.5
            self._restart_at = now + self._delay
            print(f"{self.name} ended with status {status}; restarting it.", file=sys.stderr)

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

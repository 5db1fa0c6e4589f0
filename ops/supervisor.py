"""Keep child processes running, and leave none behind."""

import ctypes
import gc
import logging
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import Pipe, parent_process
from multiprocessing.connection import wait
from multiprocessing.context import ForkProcess, SpawnProcess
from multiprocessing.process import BaseProcess
from threading import Thread, active_count
from typing import Self

logger = logging.getLogger("config.supervisor")  # operators filter logs by this name

FORKS = sys.platform == "linux"  # on macOS, system libraries crash in a fork
STOP_SECONDS = 8
TICK_SECONDS = 0.1
FIRST_RESTART_DELAY, MAX_RESTART_DELAY = 0.25, 30
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_PR_SET_PDEATHSIG, _PR_SET_NAME = 1, 15


@dataclass
class Child:
    """It runs a function. As a fork, it shares whatever this process has loaded.

    So this process must have no open database when it starts one. Where there are no forks, or it
    has threads, the function is pickled, and loads what it needs.
    """

    name: str  # as `top` and `pstree` show it on Linux
    command: Callable[[], object]
    niceness: int = 0
    stop_signal: signal.Signals = signal.SIGKILL

    def __post_init__(self) -> None:
        self._process: BaseProcess | None = None
        self._started_at = self._restart_at = 0.0
        self._delay = FIRST_RESTART_DELAY

    def start(self) -> BaseProcess:
        self._started_at = time.monotonic()
        is_fork = FORKS and active_count() == 1
        kind = ForkProcess if is_fork else SpawnProcess
        process = kind(name=self.name, target=self._run, args=(os.getpid(), is_fork))
        gc.freeze()  # the collector writes to each object that it visits, which unshares its page
        # Held back until the child has dropped our handlers, which would swallow them.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            process.start()
            self._process = process
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        return process

    def _run(self, supervisor: int, is_fork: bool) -> None:
        # A group of its own: Ctrl-C reaches only us, and its own children can be found later.
        os.setpgid(0, 0)
        # It ends with its supervisor, even one killed outright.
        if is_fork:
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        else:
            exit_with_parent()
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(_PR_SET_NAME, self.name.encode())
        if os.getppid() != supervisor:
            os._exit(1)
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        os.nice(self.niceness)
        self.command()

    def keep_alive(self) -> None:
        """Restart after a death, waiting longer each time that it dies soon after a start."""
        now = time.monotonic()
        if self._process is None:
            if now >= self._restart_at:
                self.start()
        elif (status := self._process.exitcode) is not None:
            self.reap(timeout=0)
            if now - self._started_at > MAX_RESTART_DELAY:
                self._delay = FIRST_RESTART_DELAY
            logger.error("The %s process ended with status %s. Restarting it.", self.name, status)
            self._restart_at = now + self._delay
            self._delay = min(2 * self._delay, MAX_RESTART_DELAY)

    @property
    def sentinel(self) -> int | None:
        """Readable once it has ended. None while it waits to be started."""
        return self._process.sentinel if self._process else None

    def ask_to_stop(self) -> None:
        if self._process and self._process.pid and self._process.exitcode is None:
            os.kill(self._process.pid, self.stop_signal)

    def reap(self, timeout: float) -> None:
        if self._process and self._process.pid:
            self._process.join(timeout)
            self._process.kill()  # it may be too young to have its group
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.join()
            self._process = None


def exit_with_parent() -> None:
    """For a child process, where the kernel cannot be asked to end it."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(1)

    Thread(target=watch, daemon=True).start()


def stop_all(children: Sequence[Child]) -> None:
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + STOP_SECONDS
    for child in children:
        child.reap(timeout=max(0.0, deadline - time.monotonic()))


class Supervisor:
    """Within its `with` block it heeds the stop signals, and at the end it stops its children."""

    def __init__(self) -> None:
        self.children: list[Child] = []
        self.stopping = False
        self._stop_asked, self._ask_to_stop = Pipe(duplex=False)

    def __enter__(self) -> Self:
        for number in STOP_SIGNALS:
            signal.signal(number, self._stop)
        return self

    def __exit__(self, *_: object) -> None:
        stop_all(self.children)

    def _stop(self, *_: object) -> None:
        self.stopping = True
        self._ask_to_stop.send(True)

    def supervise(self, more: Sequence[Child], until: Callable[[], bool] | None = None) -> None:
        self.children += more
        while not (self.stopping or (until and until())):
            for child in self.children:
                child.keep_alive()
            running = [each.sentinel for each in self.children if each.sentinel is not None]
            is_settled = not until and len(running) == len(self.children)
            wait([self._stop_asked, *running], None if is_settled else TICK_SECONDS)

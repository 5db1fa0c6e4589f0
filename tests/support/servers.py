"""Throw-away Postgres and Redis on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import redis

# Below the ports that the system gives to outgoing connections, so that none is taken in passing.
PORTS = range(20_000, 32_768)
_reservations = []


def free_port():
    """A TCP port that no other caller, in any process, is given while this process lives.

    The reservation is a UDP socket with the same number, so it lasts while a server restarts.
    """
    for port in PORTS:
        reservation = socket.socket(type=socket.SOCK_DGRAM)
        try:
            reservation.bind(("127.0.0.1", port))
            with socket.socket() as trial:
                trial.bind(("127.0.0.1", port))
        except OSError:
            reservation.close()
        else:
            _reservations.append(reservation)
            return port
    raise OSError(f"No port is free in {PORTS}")


def wait_for(condition, seconds=60, ignoring=(), pause=0.02):
    """The condition's first true value."""
    deadline, error = time.monotonic() + seconds, None
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except ignoring as raised:
            error = raised
        time.sleep(pause)
    raise TimeoutError(f"Waited {seconds} s for {condition}") from error


def postgres_programs():
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


def missing_servers():
    installed = {"Postgres": postgres_programs(), "Redis": shutil.which("redis-server")}
    return [name for name, path in installed.items() if not path]


class Server:
    def __init__(self, port=None):
        self.port = port or free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="patience-test-"))
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Server):
    URL = "postgres://patience@127.0.0.1:{port}/postgres"

    def __init__(self, durable=True, options=(), port=None, copy_of=None):
        super().__init__(port)
        self.url = self.URL.format(port=self.port)
        self.options = [*options, *([] if durable else ["fsync=off"])]
        self._as_owner = {"cwd": self.folder, "stdout": subprocess.DEVNULL}
        if copy_of:
            shutil.copytree(copy_of, self.folder, dirs_exist_ok=True)
        if os.geteuid() == 0:  # Postgres refuses to run as root
            subprocess.run(["chown", "-R", "nobody", self.folder], check=True)
            self._as_owner["user"] = "nobody"
        if not copy_of:
            initdb = "--username patience --auth trust --encoding UTF8 --locale C --no-sync ."
            command = [postgres_programs() / "initdb", *initdb.split()]
            subprocess.run(command, check=True, **self._as_owner)

    def start(self):
        command = [postgres_programs() / "postgres", "-D", ".", "-k", "", "-h", "127.0.0.1"]
        command += ["-p", str(self.port), *(f"--{option}" for option in self.options)]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._as_owner)
        wait_for(lambda: psycopg.connect(self.url), ignoring=psycopg.OperationalError).close()

    def stop(self):
        self.process.send_signal(signal.SIGINT)  # a fast shutdown, which drops its clients
        self.process.wait(60)


class Redis(Server):
    URL = "redis://127.0.0.1:{port}/0"

    def __init__(self, port=None):
        super().__init__(port)
        self.url = self.URL.format(port=self.port)

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        with redis.Redis.from_url(self.url) as client:
            wait_for(client.ping, ignoring=redis.RedisError)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def empty(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()

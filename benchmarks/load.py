"""Bounded HTTP load on loopback: one request at a time for latency, wrk for throughput."""

import http.client
import json
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

CONNECTIONS = 16
ROUNDS = 3

# Sends the prepared requests in order, and begins again if they run out.
_WRK_SCRIPT = """
local prepared, sent = {}, -1  -- wrk asks for one request that it never sends
function init(args)
  for text in io.open(args[1]):read("*a"):gmatch("[^|]+") do prepared[#prepared + 1] = text end
end
function request()
  sent = sent + 1
  return prepared[(sent - 1) % #prepared + 1]
end
"""


class Call(NamedTuple):
    path: str
    token: str | None = None
    body: dict[str, Any] | None = None

    @property
    def method(self) -> str:
        return "GET" if self.body is None else "POST"

    @property
    def headers(self) -> dict[str, str]:
        signed_in = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return signed_in | ({} if self.body is None else {"Content-Type": "application/json"})

    @property
    def payload(self) -> str:
        return "" if self.body is None else json.dumps(self.body)


class RefusedError(RuntimeError):
    def __init__(self, call: Call, response: http.client.HTTPResponse) -> None:
        super().__init__(f"{call.path}: {response.status} {response.read()!r}")
        self.status = response.status


class Connection:
    def __init__(self, port: int) -> None:
        self._http = http.client.HTTPConnection("127.0.0.1", port, timeout=120)

    def open(self, call: Call) -> http.client.HTTPResponse:
        self._http.request(call.method, call.path, call.payload or None, call.headers)
        response = self._http.getresponse()
        if response.status >= 300:
            raise RefusedError(call, response)
        return response

    def json(self, call: Call) -> Any:
        return json.loads(self.open(call).read())

    def seconds(self, call: Call) -> float:
        started = time.perf_counter()
        self.open(call).read()
        return time.perf_counter() - started


def cursor_back_to_the_top(connection: Connection, board: str) -> str:
    """It gives the first page of a board, and not from the cache of first pages."""
    onwards = connection.json(Call(board))["next"].partition("cursor=")[2]
    second = connection.json(Call(f"{board}&cursor={onwards}"))
    return str(second["previous"].partition("cursor=")[2])


def by_ratio(
    ours: Callable[[], float], theirs: Callable[[], float], rounds: int
) -> list[tuple[float, float]]:
    """They take turns. Each round's pair of figures, from the lowest ratio to the highest."""
    return sorted(((ours(), theirs()) for _ in range(rounds)), key=lambda pair: pair[0] / pair[1])


def median_round(ours: Callable[[], float], theirs: Callable[[], float]) -> tuple[float, float]:
    return by_ratio(ours, theirs, ROUNDS)[ROUNDS // 2]


def requests_a_second(
    port: int, calls: Iterable[Call], seconds: int, *, once_each: bool = False
) -> float:
    requests = [_on_the_wire(call, port) for call in calls]
    with tempfile.TemporaryDirectory() as folder:
        script, prepared = Path(folder, "script.lua"), Path(folder, "requests")
        script.write_text(_WRK_SCRIPT)
        prepared.write_bytes("|".join(requests).encode())
        command = f"wrk -t1 -c{CONNECTIONS} -d{seconds}s -s {script} http://127.0.0.1:{port}"
        report = subprocess.check_output([*command.split(), "--", prepared], text=True)
    rate = re.search(r"Requests/sec: +([\d.]+)", report)
    if not rate or "Non-2xx" in report:
        raise RuntimeError(report)
    if once_each and float(rate[1]) * seconds > len(requests):
        raise RuntimeError(f"{len(requests)} requests ran out. Use more players or fewer seconds.")
    return float(rate[1])


def _on_the_wire(call: Call, port: int) -> str:
    headers = {"Host": f"127.0.0.1:{port}", "Content-Length": len(call.payload), **call.headers}
    lines = [f"{call.method} {call.path} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items())]
    return "\r\n".join([*lines, "", call.payload])

"""A move queues neither behind other requests nor behind a writer that works in batches."""

import asyncio
import fcntl
import itertools
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import AsyncMock

import pytest
from django.db.utils import ConnectionHandler
from django.http import HttpResponse

from ops.gateway import Gateway
from tests.support.servers import wait_for


def someone_waits_in(folder):
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    finally:
        os.close(descriptor)
    return False


def test_a_waiting_sqlite_writer_goes_before_the_next_batch(tmp_path, django_db_blocker):
    options = {"transaction_mode": "IMMEDIATE", "timeout": 60}
    settings = {"ENGINE": "common.db.sqlite", "NAME": tmp_path / "db", "OPTIONS": options}
    connections, order = ConnectionHandler({"default": settings}), []

    def begin(name):
        connections["default"].set_autocommit(
            False, force_begin_transaction_with_broken_autocommit=True
        )
        order.append(name)

    def move():
        with closing(connections["default"]):
            begin("move")

    with django_db_blocker.unblock(), ThreadPoolExecutor() as pool:
        with closing(connections["default"]) as batches:
            begin("first batch")
            waiting = pool.submit(move)
            wait_for(lambda: someone_waits_in(tmp_path))
            batches.commit()
            begin("second batch")
        waiting.result()
    assert order == ["first batch", "move", "second batch"]


@pytest.mark.parametrize(
    ("path", "head_start", "place"),
    [("/moves", 3600, 1), ("/undo", 3600, 1), ("/finish", 3600, 3), ("/moves", 0, 3)],
)
def test_a_move_has_a_head_start_on_waiting_requests(monkeypatch, path, head_start, place):
    monkeypatch.setattr("ops.gateway.THREADS", 1)
    monkeypatch.setattr("ops.gateway.MOVE_HEAD_START_SECONDS", head_start)
    busy, release, served = threading.Event(), threading.Event(), []
    callers = itertools.count(1)

    def application(environ, start_response):
        busy.set()
        release.wait(60)
        served.append(environ["PATH_INFO"])
        start_response("200 OK", [])
        return HttpResponse()

    def request(gateway, path):
        address = (f"192.0.2.{next(callers)}", 80)  # or they would wait for each other
        scope = {"method": "GET", "raw_path": path.encode(), "query_string": b"", "headers": []}
        scope |= {"server": address, "client": address, "http_version": "1.1", "scheme": "http"}
        return asyncio.create_task(gateway(scope, None, AsyncMock()))

    async def crowd_then_move():
        gateway = Gateway(application)
        first = request(gateway, "/join")
        await asyncio.to_thread(busy.wait, 60)
        waiting = [request(gateway, each) for each in ("/join", "/join", path)]
        await asyncio.sleep(0)  # each reaches the queue
        release.set()
        await asyncio.gather(first, *waiting)

    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread
        pool.submit(asyncio.run, crowd_then_move()).result()
    assert served.index(path) == place

"""A move waits neither for the threads of other requests nor for a writer that works in batches."""

import asyncio
import fcntl
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db.utils import ConnectionHandler
from django.http import HttpResponse

from ops.gateway import THREADS, Gateway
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


@pytest.mark.parametrize("step", ["moves", "undo"])
def test_a_move_is_answered_while_other_requests_fill_their_threads(step):
    release, answered = threading.Event(), []

    def application(environ, start_response):
        if environ["PATH_INFO"] == "/api/v1/me/data":
            release.wait(60)
        start_response("200 OK", [])
        return HttpResponse()

    async def request(gateway, path):
        async def send(message):
            if message["type"] == "http.response.start":
                answered.append(path)

        address = ("127.0.0.1", 80)
        scope = {"method": "GET", "raw_path": path.encode(), "query_string": b"", "headers": []}
        scope |= {"server": address, "client": address, "http_version": "1.1", "scheme": "http"}
        await gateway(scope, None, send)

    async def crowd_then_move():
        gateway = Gateway(application)
        async with asyncio.TaskGroup() as group:
            for _ in range(2 * THREADS):
                group.create_task(request(gateway, "/api/v1/me/data"))
            await group.create_task(request(gateway, f"/api/v1/attempts/1/{step}"))
            release.set()

    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread
        pool.submit(asyncio.run, crowd_then_move()).result()
    assert answered == [f"/api/v1/attempts/1/{step}"] + ["/api/v1/me/data"] * 2 * THREADS

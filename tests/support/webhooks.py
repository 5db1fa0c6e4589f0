"""A webhook's endpoint on loopback, and the worker's job in this process."""

import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple
from unittest.mock import patch


class Received(NamedTuple):
    headers: dict
    body: bytes
    status: int | None
    path: str

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def json(self):
        return json.loads(self.body)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        endpoint = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status, answer = endpoint.status, endpoint.answer
        received = Received(dict(self.headers), body, None if answer else status, self.path)
        endpoint.received.append(received)
        with suppress(ConnectionError):
            if answer:
                answer(self.wfile)
                return
            self.send_response(status)
            for header in endpoint.headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(endpoint.body)

    def log_message(self, *_):
        pass


class Endpoint(ThreadingHTTPServer):
    """Set `status`, `headers` and `body`; or `answer`, a function that writes the whole reply."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/secret-path"
        self.status, self.headers, self.body, self.answer = 204, {}, b"", None
        self.received = []

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def accepted(self):
        return [each for each in self.received if each.status == 204]


def send_webhooks():
    """All that is due, on this thread and so inside the test's transaction.

    Returns the seconds of each pause that the sender would have slept for.
    """
    from notifications.webhooks import outbox, sending

    while outbox.follow_feed():
        pass
    outbox.mark_due()
    with patch.object(sending, "sleep", (pauses := []).append):
        sending.send_due()
    return pauses

"""For what takes days: a league that this process serves, so that a test can turn its clock."""

import os
from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

import httpx
from pytest_django.live_server_helper import LiveServer

from tests.clients.web.visitor import Visitor
from tests.support.browser import chromium


@contextmanager
def visitors_in_process(settings):
    """Gives a function like `arrive`, to a test with real transactions. No worker runs."""
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "127.0.0.1"]
    server, visitors = LiveServer("127.0.0.1:0", start=False), []
    server.thread.static_handler = lambda application: application  # Django's knows no builds
    server.start()
    try:
        with (
            mock.patch.dict(os.environ, DJANGO_ALLOW_ASYNC_UNSAFE="1"),  # beside Playwright's loop
            chromium() as browser,
            httpx.Client(base_url=server.url) as http,
        ):

            def arrive(player=None, **options):
                service = SimpleNamespace(url=server.url, http=http)
                visitors.append(Visitor(browser, service, player, **options))
                return visitors[-1]

            yield arrive
            assert [error for visitor in visitors for error in visitor.leave()] == []
    finally:
        server.stop()

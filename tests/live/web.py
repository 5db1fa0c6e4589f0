"""One more web server on a running league's data, with some of its constants changed."""

import sys
from contextlib import contextmanager
from types import SimpleNamespace

import httpx

from tests.ops.processes import started
from tests.support.api import Api
from tests.support.servers import free_port, wait_for

SERVE = """
import django
from pkgutil import resolve_name
from common.environment import load_settings
load_settings()
django.setup()
for name, value in {constants!r}.items():
    module, _, constant = name.rpartition(".")
    assert hasattr(resolve_name(module), constant), name
    setattr(resolve_name(module), constant, value)
django.core.management.call_command("web", port={port})
"""
# So that only a notice, or an event's own times, can explain a message.
NO_REFRESH = {"api.live.broadcasts.REFRESH_SECONDS": 3600}


@contextmanager
def web_server(service, constants=NO_REFRESH, command=None, **variables):
    port = free_port()
    arguments = command or ["-c", SERVE.format(constants=constants, port=port)]
    command = [sys.executable, *arguments, "--port", str(port)]
    log = service.folder / f"web-{port}.log"
    with (
        started(command, service.environment | variables, log, service.folder) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as http,
    ):

        def answers():
            assert process.poll() is None, log.read_text()
            return http.get("/readyz").is_success

        wait_for(answers, seconds=120, ignoring=httpx.TransportError)
        yield SimpleNamespace(port=port, process=process, log=log, http=http, api=lambda: Api(http))

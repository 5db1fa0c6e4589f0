import io

import httpx
import pytest
from rich.console import Console

from clients.terminal.menu import run_menu
from clients.terminal.server import Server


@pytest.fixture
def menu(api, monkeypatch, tmp_path):
    """Runs the menu on some typed lines, and gives what it printed."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(httpx, "Client", lambda **_: api.http)  # the service, in this process

    def run(*typed, link=None):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join([*typed, "quit\n"])))
        console = Console(file=io.StringIO(), width=200)
        run_menu(Server("http://testserver"), console, link)
        return console.file.getvalue()

    return run

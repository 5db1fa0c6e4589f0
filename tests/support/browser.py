"""The browsers that are installed on this system."""

import shutil
from contextlib import contextmanager

import pytest
from marionette_driver.marionette import Marionette
from playwright.sync_api import sync_playwright

from tests.support.servers import free_port

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def chromium(*flags):
    """Keep it to one test module: while Playwright's event loop runs, Django refuses queries."""
    # The headless shell is the same engine without the window's own interface, and much cheaper.
    builds = map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser"])
    if not (path := next(filter(None, builds), None)):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])
        yield browser
        browser.close()


@contextmanager
def firefox(folder, preferences):
    """Driven by Mozilla's Marionette, since Playwright needs a Firefox of its own."""
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs Firefox")
    # A proxy that is not there keeps Firefox from calling home. Loopback goes past it.
    nowhere = free_port()
    quiet = {"network.proxy.type": 1, "network.proxy.failover_direct": False}
    for scheme in ("http", "ssl"):
        quiet |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": nowhere}
    browser = Marionette(
        app="fxdesktop",
        bin=path,
        port=free_port(),
        headless=True,
        prefs=quiet | preferences,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        browser.start_session()
        yield browser
    finally:
        browser.cleanup()

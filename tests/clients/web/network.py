"""Faults between a browser and the service."""

from contextlib import suppress

from playwright.sync_api import Error


class Network:
    """Spoils the writes to some routes. Reads go through, so pages still load, except offline."""

    FAULTS = ("offline", "502", "lost request", "lost reply")

    def __init__(self, visitor, routes="**/api/v1/attempts/*/*"):
        self.visitor, self.fault, self.held = visitor, None, []
        visitor.excuse("ERR_INTERNET_DISCONNECTED", "ERR_FAILED", "502")
        visitor.context.route(routes, self._carry)

    def fail(self, fault):
        self.fault = fault
        self.visitor.context.set_offline(fault == "offline")

    def fail_once(self, fault):
        self.fault = f"{fault}, once"

    def mend(self):
        self.fail(None)
        while self.held:
            self._carry(self.held.pop())

    def _carry(self, route):
        fault = None if route.request.method == "GET" else self.fault
        if fault and fault.endswith(", once"):
            fault, self.fault = fault.removesuffix(", once"), None
        with suppress(Error):  # the page that asked has gone
            match fault:
                case None:
                    route.continue_()
                case "hang":
                    self.held.append(route)
                case "502":
                    route.fulfill(status=502, body="<h1>Bad Gateway</h1>")
                case "lost reply":
                    route.fetch()
                    route.abort()
                case "offline" | "lost request":
                    route.abort()
                case _:
                    raise ValueError(fault)

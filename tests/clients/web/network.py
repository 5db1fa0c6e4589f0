"""Faults between a browser and the service."""

from contextlib import suppress

from playwright.sync_api import Error


class Network:
    """Spoils the writes to some routes. Reads go through, except offline or with no league."""

    FAULTS = ("offline", "502", "lost request", "lost reply")
    WHOLE_API = "**/api/v1/**"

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
        is_spared = route.request.method == "GET" and self.fault != "no league"
        fault = None if is_spared else self.fault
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
                case "offline" | "no league" | "lost request":
                    route.abort()
                case _:
                    raise ValueError(fault)

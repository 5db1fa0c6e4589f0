"""The API, as the terminal client needs it."""

import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import httpx

Json = dict[str, Any]

RETRY_SECONDS = 60


class Unreachable(Exception):
    """No league answers at this address."""


class Refused(Exception):
    def __init__(self, problem: Json) -> None:
        super().__init__(problem["detail"])
        self.code: str = problem["code"]


class Server:
    def __init__(self, url: str) -> None:
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        self.token: str | None = None
        # Once this is set, a request that gets no answer calls it, and is sent again.
        self.on_outage: Callable[[], None] | None = None
        self._http = httpx.Client(timeout=10)

    def get(self, path: str) -> Json:
        return self._call("GET", path, None)

    def get_once(self, path: str) -> Json:
        """For a caller that will ask again by itself."""
        return self._send("GET", path, None, {})

    def post(self, path: str, **body: object) -> Json:
        return self._call("POST", path, body)

    def patch(self, path: str, **body: object) -> Json:
        return self._call("PATCH", path, body)

    def delete(self, path: str) -> Json:
        return self._call("DELETE", path, None)

    def _call(self, method: str, path: str, body: Json | None) -> Json:
        """Repeating is safe: a move carries its version, and whatever is created has a key."""
        headers = {"Idempotency-Key": str(uuid.uuid4())} if method == "POST" else {}
        if self.on_outage:
            with suppress(Unreachable):
                return self._send(method, path, body, headers)
            self.on_outage()
            deadline = time.monotonic() + RETRY_SECONDS
            while time.monotonic() < deadline:
                with suppress(Unreachable):
                    return self._send(method, path, body, headers)
                time.sleep(0.5)
        return self._send(method, path, body, headers)

    def _send(self, method: str, path: str, body: Json | None, headers: dict[str, str]) -> Json:
        if self.token:
            headers = headers | {"Authorization": f"Bearer {self.token}"}
        try:
            url = f"{self.url}/api/v1{path}"
            response = self._http.request(method, url, json=body, headers=headers)
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise Unreachable(f"Cannot reach {self.url}: {str(error) or 'no answer'}") from None
        if response.status_code == httpx.codes.NO_CONTENT:
            return {}
        try:
            reply = response.json()
        except ValueError:
            reply = None
        if isinstance(reply, dict) and response.is_success:
            return reply
        if isinstance(reply, dict) and {"code", "detail"} <= reply.keys():
            raise Refused(reply)
        moved = f", to {response.headers['Location']}" if response.has_redirect_location else ""
        raise Unreachable(f"No league answers at {self.url} (HTTP {response.status_code}{moved}).")

"""The API, as the terminal client needs it."""

from typing import Any

import httpx

Json = dict[str, Any]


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
        self._http = httpx.Client(timeout=10)

    def get(self, path: str) -> Json:
        return self._call("GET", path, None)

    def post(self, path: str, **body: object) -> Json:
        return self._call("POST", path, body)

    def patch(self, path: str, **body: object) -> Json:
        return self._call("PATCH", path, body)

    def _call(self, method: str, path: str, body: Json | None) -> Json:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        try:
            url = f"{self.url}/api/v1{path}"
            response = self._http.request(method, url, json=body, headers=headers)
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise Unreachable(f"Cannot reach {self.url}: {error or 'no answer'}") from None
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

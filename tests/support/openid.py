"""An OpenID provider that we did not write, on loopback."""

from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import httpx
import oidc_provider_mock


class MockProvider:
    def __init__(self, server):
        self.issuer = f"http://localhost:{server.server_port}"
        self.http = httpx.Client(base_url=self.issuer, trust_env=False)
        self.before_request = self.after_request = None  # for a test to watch or to spoil one
        server.app.before_request(lambda: self.before_request and self.before_request())
        server.app.after_request(lambda reply: (self.after_request or (lambda same: same))(reply))

    def register(self, redirect_uri, **options):
        """The fields of the admin's form."""
        body = {"redirect_uris": [redirect_uri], **options}
        client = self.http.post("/oauth2/clients", json=body).json()
        credentials = {name: client[name] for name in ("client_id", "client_secret")}
        return {"name": "Our school", "issuer": self.issuer, **credentials}

    def add_user(self, sub, **claims):
        self.http.put(f"/users/{sub}", json=claims).raise_for_status()

    def authorize(self, url, sub):
        """What it sends back, once that user has signed in to it."""
        location = self.http.post(url, data={"sub": sub}).headers["Location"]
        return dict(parse_qsl(urlsplit(location).query))


@contextmanager
def mock_provider():
    options = {"require_client_registration": True, "require_nonce": True}
    with oidc_provider_mock.run_server_in_thread(**options) as server:
        provider = MockProvider(server)
        with provider.http:
            yield provider

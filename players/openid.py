"""Signing in at the league's OpenID Connect provider: the code flow, with state, nonce and PKCE.

Nothing is stored between the two steps. The browser keeps a signed secret, from which all three
derive, so a code that reaches any other browser is of no use there.
"""

import logging
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import BoundedSemaphore
from typing import Any, TypedDict, TypeVar
from urllib.parse import urlsplit

from django.core.signing import BadSignature, TimestampSigner
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from common.problems import Forbidden, Problem, Unauthorized, Unavailable, or_not_found
from common.urls import is_loopback
from league.models import Provider
from league.settings import current
from players.identities import Claims, is_identifier
from players.models import IdentityKind

logger = logging.getLogger(__name__)

REDIRECT_PATH = "/signin"
REQUEST_LASTS = timedelta(minutes=15)
WAIT_SECONDS = 6
AT_ONCE = 2  # of a web process's four threads
_ENDPOINTS = ("authorization_endpoint", "token_endpoint", "jwks_uri")
# Authlib takes the metadata for options of its own, so we keep only what we need.
_OPTIONAL = (
    "userinfo_endpoint",
    "scopes_supported",
    "token_endpoint_auth_methods_supported",
    "id_token_signing_alg_values_supported",
)

_pool, _turns = ThreadPoolExecutor(AT_ONCE), BoundedSemaphore(AT_ONCE)
Result = TypeVar("Result")


class OpenIdRequestJson(TypedDict):
    """Keep `secret` and go to `url`, which comes back to `/signin` with a `code` and a `state`."""

    url: str
    secret: str


def discover(issuer: str) -> dict[str, Any]:
    """The provider's description of itself."""
    address = issuer.rstrip("/") + "/.well-known/openid-configuration"
    is_local = is_loopback(urlsplit(issuer).hostname or "")
    _require_https(address, is_local)
    client = _client(Provider(metadata={}), server_metadata_url=address)
    try:
        found = _in_time(client.load_server_metadata)
        if found["issuer"].rstrip("/") != issuer.rstrip("/"):
            raise ValueError(_("it gives its issuer as {issuer}").format(issuer=found["issuer"]))
        for name in {*_ENDPOINTS, *found.keys() & {"userinfo_endpoint"}}:
            _require_https(found[name], is_local)
    except Problem:
        raise
    except Exception as error:
        detail = _("No OpenID provider answered at {address}: {error}")
        raise Problem("no_provider", detail.format(address=address, error=_why(error))) from None
    return {name: found[name] for name in ("issuer", *_ENDPOINTS, *_OPTIONAL) if name in found}


def _require_https(address: str, is_local: bool) -> None:
    if urlsplit(address).scheme not in (("https", "http") if is_local else ("https",)):
        detail = _("A provider is reached only by https://, and this is {address}.")
        raise Problem("no_provider", detail.format(address=address))


def begin_sign_in(redirect_uri: str, *, afresh: bool) -> OpenIdRequestJson:
    """Afresh, the provider is asked to ignore whoever is signed in to it in that browser."""
    provider = _provider()
    secret = _signer(provider).sign(secrets.token_urlsafe(32))
    scopes = ["openid", "profile", *(["email"] if provider.domain else [])]
    if provider.group and "groups" in provider.metadata.get("scopes_supported", []):
        scopes.append("groups")
    request = _client(provider).create_authorization_url(
        redirect_uri,
        scope=" ".join(scopes),
        **{name: _derived(secret, name) for name in ("state", "nonce", "code_verifier")},
        **({"prompt": "login"} if afresh else {}),
    )
    return {"url": request["url"], "secret": secret}


def finish_sign_in(redirect_uri: str, code: str, state: str, secret: str) -> Claims:
    provider = _provider()
    try:
        _signer(provider).unsign(secret, max_age=REQUEST_LASTS)
    except BadSignature:
        raise _failed("it was begun too long ago, or not by this league") from None
    if not constant_time_compare(state, _derived(secret, "state")):
        raise _failed("it was begun in another browser or tab")
    try:
        user = _in_time(lambda: _fetch_user(provider, redirect_uri, code, secret))
    except Problem:
        raise
    except Exception as error:  # whatever is wrong with a reply, it is not our fault
        logger.warning("An OpenID sign-in failed: %s", _why(error))
        raise _failed(_why(error)) from None
    if not is_identifier(user["sub"]):
        raise _failed("the provider gave no usable subject")
    _require_admitted(provider, user)
    names = (user.get(claim) for claim in ("name", "nickname", "preferred_username"))
    name = next((each for each in names if each and isinstance(each, str)), "")
    # Some providers give an email there, and boards may be public.
    return Claims(IdentityKind.OPENID, provider.issuer, user["sub"], name.partition("@")[0])


def _fetch_user(provider: Provider, redirect_uri: str, code: str, secret: str) -> dict[str, Any]:
    client, verifier = _client(provider), _derived(secret, "code_verifier")
    token = client.fetch_access_token(redirect_uri, code=code, code_verifier=verifier)
    expected = {"iss": {"values": [provider.issuer]}, "aud": {"values": [provider.client_id]}}
    if not (user := client.parse_id_token(token, _derived(secret, "nonce"), expected)):
        raise _failed("the provider gave no ID token")
    needed = {"name": True, "email": provider.domain, "groups": provider.group}
    is_enough = all(claim in user for claim, is_needed in needed.items() if is_needed)
    if is_enough or "userinfo_endpoint" not in provider.metadata:
        return dict(user)
    if (more := client.userinfo(token=token)).get("sub") != user["sub"]:
        raise _failed("the provider described another user")
    return {**user, **more}


def _require_admitted(provider: Provider, user: dict[str, Any]) -> None:
    if provider.domain and not (
        user.get("email_verified") in (True, "true")
        and str(user.get("email")).lower().endswith(f"@{provider.domain}")
    ):
        detail = f"This league is for accounts with a verified email at {provider.domain}."
        raise Forbidden("wrong_domain", detail)
    groups = user.get("groups")
    if provider.group and provider.group not in (groups if isinstance(groups, list) else [groups]):
        raise Forbidden("wrong_group", "This account is not in the group that the league is for.")


def _provider() -> Provider:
    return or_not_found(current().provider, "OpenID provider")


def _client(provider: Provider, **options: Any) -> Any:
    from authlib.integrations.django_client import OAuth  # heavy, and most leagues never need it

    methods = provider.metadata.get("token_endpoint_auth_methods_supported", [])
    only_post = "client_secret_post" in methods and "client_secret_basic" not in methods
    client = OAuth().register(
        "provider",
        client_id=provider.client_id,
        client_secret=provider.client_secret,
        client_kwargs={
            "code_challenge_method": "S256",
            "token_endpoint_auth_method": f"client_secret_{'post' if only_post else 'basic'}",
            "default_timeout": WAIT_SECONDS,
            "max_redirects": 0,  # one could lead away from https
        },
        **options,
    )
    client.server_metadata.update(provider.metadata)
    return client


def _in_time(work: Callable[[], Result]) -> Result:
    """In a thread of its own, since no timeout covers a slow DNS or a reply that trickles in."""

    def take_turn() -> Result:
        try:
            return work()
        finally:
            _turns.release()

    if not _turns.acquire(blocking=False):
        detail = _("Other sign-ins are waiting for the provider. Try again.")
        raise Unavailable("provider_busy", detail, retry_after=1)
    try:
        return _pool.submit(take_turn).result(WAIT_SECONDS)
    except TimeoutError:
        raise Unavailable("provider_away", _("The provider did not answer in time.")) from None


def _signer(provider: Provider) -> TimestampSigner:
    return TimestampSigner(salt=f"{__name__} {provider.issuer} {provider.client_id}")


def _derived(secret: str, name: str) -> str:
    return salted_hmac(f"{__name__} {name}", secret, algorithm="sha256").hexdigest()


def _why(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"[:300]


def _failed(cause: str) -> Unauthorized:
    return Unauthorized("sign_in_failed", f"The sign-in failed: {cause}.")

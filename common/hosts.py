"""Which names the league answers to. Under any other, a stranger's page could reach it."""

import re
import socket
from contextlib import suppress
from functools import cache, lru_cache
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import is_valid_path

from common.environment import URL_PATH
from common.problems import Problem
from common.urls import is_loopback

# What routers and mDNS add to a machine's name. Nobody can register one.
LOCAL_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain")


def known_host(request: HttpRequest) -> str:
    """The request's host, without its port. Raises a `Problem`."""
    with suppress(DisallowedHost):
        host, _ = split_domain_port(request.get_host())
        if settings.HOSTS_ARE_SET or _is_this_machine(host):
            return host
    raise Problem(
        "unknown_host",
        f"The league does not answer to this name. Set PATIENCE_URL={apparent_url(request)}, "
        "or for a further name, add it to PATIENCE_ALLOWED_HOSTS.",
    )


def apparent_url(request: HttpRequest, origin: str = "") -> str:
    """The league's address as the caller seems to know it. It is advice, and is never trusted."""
    is_https = request.is_secure() or "https" in request.headers.get("X-Forwarded-Proto", "")
    origin = origin or f"http{'s' * is_https}://{request.headers.get('Host', '')}"
    if not re.fullmatch(r"https?://[\w.:\[\]-]{1,260}", origin, re.ASCII):
        origin = "https://example.org"
    return f"{origin}{settings.BASE_PATH or _apparent_base(request.path_info)}"


def _apparent_base(path: str) -> str:
    """What comes before a page of the league: `/liga` in `/liga/admin/`."""
    parts = path.split("/", 4)
    for depth in range(1, len(parts) + ("." not in path)):  # a file's name is no base
        base, rest = "/".join(parts[:depth]), "/".join(["", *parts[depth:]])
        routes = map(is_valid_path, (rest, f"{rest}/"))
        if re.fullmatch(URL_PATH, base) and any(at and at.url_name != "missing" for at in routes):
            return base
    return ""


def proxies_before(peer: str) -> int:
    """How many of our own proxies a request has come through, given who passed it on last."""
    return int(settings.TRUSTED_PROXIES or (settings.TRUSTS_LOCAL_PROXY and is_loopback(peer)))


@lru_cache(maxsize=16)
def _is_this_machine(host: str) -> bool:
    """Any address will do: behind Docker or a router, we cannot know our own."""
    with suppress(ValueError):
        return bool(ip_address(host.strip("[]")))
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    names = ("localhost", name, short, *(f"{short}.{domain}" for domain in LOCAL_DOMAINS))
    return host in names or host == _full_name()


@cache
def _full_name() -> str:
    return socket.getfqdn().lower()  # asked last, since it may wait for DNS

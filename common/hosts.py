"""Which names the league answers to. Under any other, a stranger's page could reach it."""

import socket
from contextlib import suppress
from functools import cache, lru_cache
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.request import split_domain_port

from common.problems import Problem

# What routers and mDNS add to a machine's name. Nobody can register one.
LOCAL_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain")


def known_host(request: HttpRequest) -> str:
    """The request's host, without its port. Raises a `Problem`."""
    with suppress(DisallowedHost):
        host, _ = split_domain_port(request.get_host())
        if settings.HOSTS_ARE_SET or _is_this_machine(host):
            return host
    detail = "The league does not answer to this name. Add it to PATIENCE_ALLOWED_HOSTS."
    raise Problem("unknown_host", detail)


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

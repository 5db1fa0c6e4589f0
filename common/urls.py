"""Where others find the league. Every whole link is made here."""

from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address, ip_address

import psutil
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.utils.encoding import iri_to_uri

EVERY_ADDRESS = ("0.0.0.0", "::")
# Networks of containers, virtual machines and VPNs, which no phone is on.
_VIRTUAL = ("docker", "br-", "bridge", "virbr", "lxc", "lxd", "podman", "cni", "veth", "vmnet",
            "vbox", "tun", "utun", "wg", "tailscale", "zt")  # fmt: skip


def public_url(path: str = "/", request: HttpRequest | None = None) -> str:
    """The whole link to a path such as `/d#code`, which is given without the league's own path."""
    return f"{_origin(request)}{settings.BASE_PATH}{iri_to_uri(path)}"


def requested_url(request: HttpRequest, query: str | None = None) -> str:
    """For a link that the caller itself follows, who may be unable to reach the phones' address."""
    path = request.get_full_path_info() if query is None else f"{request.path_info}?{query}"
    return f"{settings.PUBLIC_ORIGIN or _origin_of(request)}{settings.BASE_PATH}{iri_to_uri(path)}"


def context(request: HttpRequest) -> dict[str, str]:
    """For templates. `base` goes before a path, and `public_origin` before that in a whole link."""
    return {"base": settings.BASE_PATH, "public_origin": _origin(request)}


def _origin(request: HttpRequest | None) -> str:
    """Without PATIENCE_URL, a request from another machine tells how the league is reached."""
    if settings.PUBLIC_ORIGIN:
        return str(settings.PUBLIC_ORIGIN)
    if request and not is_loopback(split_domain_port(request.get_host())[0]):
        return _origin_of(request)
    for_others: str | None = settings.PROXY_URL or url_for_phones()
    return for_others or (_origin_of(request) if request else listening_url())


def _origin_of(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def listening_url() -> str:
    """Where this machine itself finds `patience serve`."""
    host, port = settings.LISTENING_AT
    host = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    return f"http://{host}:{port}"


def url_for_phones() -> str | None:
    """Looked up each time, since a laptop may join the Wi-Fi after the league has started."""
    host, port = settings.LISTENING_AT
    if host not in EVERY_ADDRESS:
        return None
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        if name in running and not name.startswith(_VIRTUAL)
        for entry in entries
        if entry.family.name == "AF_INET"
        if not ((address := IPv4Address(entry.address)).is_loopback or address.is_link_local)
        if validate_host(entry.address, settings.ALLOWED_HOSTS)
    ]
    reached_at = found[0] if found else settings.NAMED_HOST
    return f"http://{reached_at}:{port}" if reached_at else None


@lru_cache(maxsize=256)
def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host.strip("[]").removeprefix("::ffff:")).is_loopback
    return host == "localhost"

"""Where others find the league. Every whole link is made here."""

from contextlib import suppress
from ipaddress import IPv4Address, ip_address

import psutil
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

EVERY_ADDRESS = ("0.0.0.0", "::")
# Networks of containers, virtual machines and VPNs, which no phone is on.
_VIRTUAL = ("docker", "br-", "bridge", "virbr", "lxc", "lxd", "podman", "cni", "veth", "vmnet",
            "vbox", "tun", "utun", "wg", "tailscale", "zt")  # fmt: skip


def public_url(path: str = "/", request: HttpRequest | None = None) -> str:
    """The whole link to a path of the league, such as `/d#code`, which is given with no base path.

    Without PATIENCE_URL, the request that is being answered tells best how the league is reached.
    """
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if not request:
        return f"{settings.PROXY_URL or url_for_phones() or listening_url()}{path}"
    host = request.get_host()
    is_local = is_loopback(split_domain_port(host)[0])
    return f"{(is_local and url_for_phones()) or f'{request.scheme}://{host}'}{path}"


def listening_url() -> str:
    """Where this machine itself finds `patience serve`."""
    host, port = settings.LISTENING_AT
    host = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    return f"http://{host}:{port}"


def url_for_phones() -> str | None:
    """Looked up each time, since a laptop may join the Wi-Fi after the league has started."""
    host, port = settings.LISTENING_AT
    if host not in EVERY_ADDRESS or settings.HOSTS_ARE_SET:
        return None
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        address
        for name, entries in psutil.net_if_addrs().items()
        if name in running and not name.startswith(_VIRTUAL)
        for entry in entries
        if entry.family.name == "AF_INET"
        if not ((address := IPv4Address(entry.address)).is_loopback or address.is_link_local)
    ]
    return f"http://{found[0]}:{port}" if found else None


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host.strip("[]").removeprefix("::ffff:")).is_loopback
    return host == "localhost"

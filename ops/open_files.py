"""A web process's open files, shared out so that WebSockets never starve requests."""

import resource
import sys
from typing import NamedTuple

WANTED = 10_240 if sys.platform == "darwin" else 32_768  # macOS allows no more
SPARE = 128  # for databases, static files and imports
KEPT_FOR_REQUESTS = 512
MAX_SOCKETS = 10_000


class Shares(NamedTuple):
    sockets: int
    connections: int


def raise_limit() -> None:
    """The usual soft limit is 1,024, and each browser opens six connections."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    limit = WANTED if hard == resource.RLIM_INFINITY else min(WANTED, hard)
    if 0 <= soft < limit:
        resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))


def shares() -> Shares:
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = (WANTED if soft == resource.RLIM_INFINITY else min(WANTED, soft)) - SPARE
    sockets = min(MAX_SOCKETS, max(0, files - KEPT_FOR_REQUESTS) * 3 // 4)
    return Shares(sockets, max(1, files - sockets))

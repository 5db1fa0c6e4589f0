from collections.abc import Iterator
from contextlib import contextmanager

from common.db.locks import Lock, locked
from leaderboards.ranking import ledger


@contextmanager
def locked_for_deciding() -> Iterator[None]:
    """No account or season changes meanwhile, and the feed may be written."""
    with ledger.shared(), locked(Lock.MATCHES):
        yield

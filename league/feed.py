"""What has happened in the league, in order, for bots and webhooks."""

import json
from collections.abc import Iterable
from typing import Any, TypeAlias

from django.db import connection
from django.utils import timezone

from common.db.locks import Lock, locked
from common.db.sql import insert_rows
from league.models import FeedEntry, FeedType

Data: TypeAlias = dict[str, Any]


def record(happenings: Iterable[tuple[FeedType, Data]]) -> None:
    """In the transaction that makes them happen, which holds the ledger's lock, shared or not.

    Writers take turns until they commit, so ids are in order of commit and a cursor skips nothing.
    """
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    if entries := [(str(kind), now, json.dumps(about)) for kind, about in happenings]:
        with locked(Lock.FEED):
            insert_rows(FeedEntry, ("type", "at", "about"), entries)

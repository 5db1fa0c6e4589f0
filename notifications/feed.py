"""The feed as each reader may see it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, TypedDict

from django.http import HttpRequest

from common.urls import public_url
from league.models import FeedEntry, FeedType
from notifications.describing import DESCRIBE
from players.models import Player

_MOST_SKIPPED = 1000


class FeedEntryJson(TypedDict):
    id: int
    type: str
    at: datetime
    url: str
    data: dict[str, Any]


def read(
    after: int,
    limit: int,
    reader: Player | None,
    types: Collection[str] = (),
    request: HttpRequest | None = None,
) -> tuple[list[FeedEntryJson], int]:
    """The entries that follow an id, of these types or of all, and the id to go on from."""
    wanted = FeedEntry.objects.filter(type__in=types) if types else FeedEntry.objects.all()
    found: list[FeedEntryJson] = []
    looked_at, last = 0, after
    while len(found) < limit:
        if looked_at >= _MOST_SKIPPED:  # go on from here, or they would be read again each time
            return found, last
        following = wanted.filter(pk__gt=last).order_by("id")
        if not (entries := list(following[: max(limit, looked_at)])):
            break
        found += describe(entries, reader, request)
        looked_at, last = looked_at + len(entries), entries[-1].pk
    found = found[:limit]
    return found, found[-1]["id"] if found else after


def last_id() -> int:
    return FeedEntry.objects.order_by("id").values_list("id", flat=True).last() or 0


def describe(
    entries: Sequence[FeedEntry], reader: Player | None, request: HttpRequest | None = None
) -> list[FeedEntryJson]:
    """As things stand now, leaving out what the reader may not see."""
    by_type, described = defaultdict(list), {}
    for entry in entries:
        by_type[entry.type].append(entry)
    for kind, alike in by_type.items():
        described.update(DESCRIBE[FeedType(kind)](alike, reader))
    root = public_url("", request)
    return [
        FeedEntryJson(id=entry.pk, type=entry.type, at=entry.at, url=root + page, data=data)
        for entry in entries
        if entry.pk in described
        for page, data in [described[entry.pk]]
    ]

"""The feed as each reader may see it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, TypeAlias, TypedDict

from league.feed import Data
from league.models import FeedEntry

# Given entries and their reader, a player or None: the data of each that the reader may see, by id.
Describe: TypeAlias = Callable[[Sequence[FeedEntry], Any], dict[int, Data]]
# The apps that write entries of a type say how to describe them.
DESCRIBE: dict[str, Describe] = {}
_MOST_SKIPPED = 1000


class FeedEntryJson(TypedDict):
    id: int
    type: str
    at: datetime
    data: dict[str, Any]


def read(after: int, limit: int, reader: object) -> tuple[list[FeedEntryJson], int]:
    """The entries that follow an id, and the id to go on from."""
    found: list[FeedEntryJson] = []
    looked_at, last = 0, after
    while len(found) < limit:
        if looked_at >= _MOST_SKIPPED:  # go on from here, or they would be read again each time
            return found, last
        following = FeedEntry.objects.filter(pk__gt=last).order_by("id")
        if not (entries := list(following[: max(limit, looked_at)])):
            break
        found += describe(entries, reader)
        looked_at, last = looked_at + len(entries), entries[-1].pk
    found = found[:limit]
    return found, found[-1]["id"] if found else after


def describe(entries: Sequence[FeedEntry], reader: object) -> list[FeedEntryJson]:
    """As things stand now, leaving out what the reader may not see."""
    by_type, data = defaultdict(list), {}
    for entry in entries:
        by_type[entry.type].append(entry)
    for kind, alike in by_type.items():
        data.update(DESCRIBE[kind](alike, reader))
    return [
        {"id": entry.pk, "type": entry.type, "at": entry.at, "data": data[entry.pk]}
        for entry in entries
        if entry.pk in data
    ]

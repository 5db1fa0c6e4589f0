"""What waits for a moderator. Each query follows an index, and no count runs past a cap."""

from typing import Any

from django.db.models import QuerySet

from leaderboards.models import Division, Status, Submission
from staff.models import Flag

MOST_COUNTED = 100


def results_with(status: Status) -> QuerySet[Submission]:
    """Oldest first. Not for verified results, which are nearly all of them."""
    # SQLite uses the index `results_not_verified` only if the query repeats its condition.
    results = Submission.objects.exclude(status=Status.VERIFIED).filter(status=status)
    return results.order_by("submitted_at")


def open_flags() -> QuerySet[Flag]:
    """A flag waits only while its result is on the people's board. Newest first."""
    flags = Flag.objects.filter(is_dismissed=False, submission__division=Division.PEOPLE)
    return flags.order_by("-id")


def count_roughly(rows: QuerySet[Any]) -> str:
    count = len(rows.values_list("pk")[: MOST_COUNTED + 1])
    return f"{MOST_COUNTED}+" if count > MOST_COUNTED else str(count)

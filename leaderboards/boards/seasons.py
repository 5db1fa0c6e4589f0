"""Reading seasons."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.expressions import RawSQL

from common.problems import or_not_found
from games.models import Challenge
from leaderboards.models import Recount, Season, StandingsChange, Status, Submission
from leaderboards.ranking.seasons import known_periods
from league.settings import local_date

# The challenges with a ranked game under way. It takes one index seek each, however many play.
_BEING_PLAYED = """
    WITH RECURSIVE played (id) AS (
        SELECT CAST(0 AS BIGINT) UNION ALL
        SELECT (SELECT MIN(challenge_id) FROM games_attempt
                WHERE ranked AND NOT finished AND challenge_id > played.id)
        FROM played WHERE id IS NOT NULL
    ) SELECT id FROM played
"""


def seasons_in_order() -> list[Season]:
    """The earliest first."""
    return sorted(known_periods().seasons.values(), key=lambda each: (each.first_day, each.pk))


def find_season(period: str) -> Season:
    """By its period. Plain `season` is the latest begun of those under way, or the last to end."""
    season = known_periods().seasons.get(period)
    if period == "season":
        today = local_date()
        begun = [each for each in reversed(seasons_in_order()) if each.first_day <= today]
        season = max(begun, key=lambda each: min(each.last_day, today), default=None)
    return or_not_found(season, "season")


def is_waiting(first: date, last: date, unsettled: Callable[[], set[date]]) -> bool:
    """Whether a period's last day has passed, and a game of it has yet to count."""
    return last < local_date() and any(first <= day <= last for day in unsettled())


def unsettled_days() -> set[date]:
    """Those with a ranked daily game that the standings have yet to count."""
    waiting: list[QuerySet[Any]] = [
        Submission.objects.filter(ranked=True, status=Status.PENDING, due_at__isnull=False),
        StandingsChange.objects.all(),
        Recount.objects.filter(reverify=False),
    ]
    # One statement, so that a game cannot slip from one stage to the next unseen.
    # A join would let SQLite start from every daily.
    day = Subquery(Challenge.objects.daily().filter(pk=OuterRef("challenge")).values("date"))
    played = Challenge.objects.filter(pk__in=RawSQL(_BEING_PLAYED, ()), is_void=False, round=None)
    days = played.values_list("date", flat=True)
    return set(days.union(*(rows.values_list(day, flat=True) for rows in waiting))) - {None}

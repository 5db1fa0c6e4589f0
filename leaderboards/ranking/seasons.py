"""Seasons, and counting past results into standings that are new."""

from datetime import date, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from common.caching import CachedForASecond
from leaderboards.models import Backfill, PointsCount, Season, Standing, Submission, Table
from leaderboards.queues import BACKFILL
from leaderboards.ranking import changes, ledger
from leaderboards.ranking.periods import Periods, backfilled_periods, tables_of
from leaderboards.ranking.tallies import Tallies
from league.settings import local_date

RESULTS_AT_A_TIME = 1000

# For readers. The ledger reads its own, under its lock.
known_periods = CachedForASecond(Periods)


def create_season(name: str, first_day: date, last_day: date) -> Season:
    """Workers then count the results that it already has."""
    season = Season(name=name, first_day=first_day, last_day=last_day)
    season.full_clean()
    with ledger.exclusive():
        season.save()
        Backfill.objects.create(season=season)
        BACKFILL.enqueue()
    known_periods.clear()
    return season


def change_season(season: Season, name: str, first_day: date, last_day: date) -> Season:
    """If that changes which results count, it is replaced by a new one, with a new id."""
    today = local_date()
    with ledger.exclusive():
        season.refresh_from_db()
        counted = season.first_day, min(season.last_day, today + timedelta(days=1))
        if counted != (first_day, min(last_day, today + timedelta(days=1))):
            delete_season(season)
            return create_season(name, first_day, last_day)
        season.name, season.last_day = name, last_day
        season.full_clean()
        season.save()
    known_periods.clear()
    return season


def delete_season(season: Season) -> None:
    """Its standings are left for `leftover_rows`, since there may be millions."""
    with ledger.exclusive():
        season.delete()
    known_periods.clear()


def leftover_rows() -> list[QuerySet[Any]]:
    """What deleted seasons have left, in the order in which to delete it."""
    # The tables first: one that is made meanwhile belongs to a season that is then listed.
    periods = set(
        Table.objects.filter(period__startswith="season-").values_list("period", flat=True)
    )
    tables = Table.objects.filter(period__in=periods - Periods().seasons.keys())
    return [
        Standing.objects.filter(table__in=tables),
        PointsCount.objects.filter(table__in=tables),
        tables.filter(standings=None, counts=None),
    ]


def backfill_batch(backfill: Backfill) -> None:
    """It holds up no board. A batch is short, since its worker may be the only one that ranks."""
    start, season = backfill.done_up_to_player, backfill.season
    ahead = Submission.objects.filter(player__gt=start)
    last = ahead.order_by("player_id").values_list("player", flat=True)[RESULTS_AT_A_TIME:].first()
    which = Q(player__gt=start)
    if last:
        which &= Q(player__lte=last)
    if season:
        which &= Q(challenge__date__range=(season.first_day, season.last_day))
    with ledger.changing_standings():
        this = Backfill.objects.filter(pk=backfill.pk, done_up_to_player=start)
        if not this.exists():  # another worker has done this batch, or the season has gone
            return
        tallies = Tallies()
        for player, day, ruleset, division, points, sign in changes.games_counted(which):
            for table in tables_of(backfilled_periods(season, day), ruleset, division):
                tallies.count_game(table, player, points, sign)
        tallies.save()
        if last:
            this.update(done_up_to_player=last, due_at=timezone.now(), tries=0)
        else:
            this.delete()
    known_periods.clear()

"""Seasons, and counting past results into standings that are new."""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from django.db.models import CharField, Q, QuerySet, Value
from django.db.models.functions import Cast, Concat

from common.caching import CachedForASecond
from common.notices import notify
from leaderboards.models import Backfill, PointsCount, Season, Standing, Submission, Table
from leaderboards.queues import BACKFILL
from leaderboards.ranking import changes, ledger
from leaderboards.ranking.deleted import write_kept_standings
from leaderboards.ranking.periods import Periods, backfilled_periods, tables_of
from leaderboards.ranking.season_totals import add_games, season_totals
from leaderboards.ranking.tallies import add_to_standings
from league.settings import local_date

RESULTS_AT_A_TIME = 1000

# For readers. The ledger reads its own, under its lock.
known_periods = CachedForASecond(Periods)


def create_season(name: str, first_day: date, last_day: date, **choices: Any) -> Season:
    """Workers then count the results that it already has."""
    season = Season(name=name, first_day=first_day, last_day=last_day, **choices)
    season.full_clean()
    with ledger.exclusive():
        season.save()
        Backfill.objects.create(season=season)
        BACKFILL.enqueue()
    known_periods.clear()
    return season


def change_season(
    season: Season, name: str, first_day: date, last_day: date, **choices: Any
) -> Season:
    """If that changes which results count, workers count it afresh. Its id stays."""
    with ledger.exclusive():
        season.refresh_from_db()
        counted = _what_counts(season)
        season.name, season.first_day, season.last_day = name, first_day, last_day
        for field, value in choices.items():
            setattr(season, field, value)
        season.full_clean()
        season.save()
        if counted != _what_counts(season):
            _count_afresh(season)
    known_periods.clear()
    return season


def _what_counts(season: Season) -> tuple[object, ...]:
    last_day = min(season.last_day, local_date() + timedelta(days=1))
    return season.first_day, last_day, set(season.rulesets), set(season.weekdays), season.best_days


def _count_afresh(season: Season) -> None:
    # There may be millions of standings, so they are set aside for `leftover_rows`.
    set_aside = Concat(Value("season-x"), Cast("id", CharField()))
    Table.objects.filter(period=season.period).update(period=set_aside)
    write_kept_standings(season.kept_points.all())
    Backfill.objects.filter(season=season).delete()
    Backfill.objects.create(season=season)
    BACKFILL.enqueue()
    notify("standings")


def delete_season(season: Season) -> None:
    """Its standings are left for `leftover_rows`, since there may be millions."""
    with ledger.exclusive():
        season.delete()
    known_periods.clear()


def leftover_rows() -> list[QuerySet[Any]]:
    """What deleted and changed seasons have left, in the order in which to delete it."""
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
    with ledger.locked_standings():
        this = Backfill.objects.filter(pk=backfill.pk, done_up_to_player=start)
        if not this.exists():  # another worker has done this batch, or the season has gone
            return
        games = changes.games_counted(which)
        if season and season.best_days:
            totals = season_totals(season, games)
        else:
            totals = defaultdict(dict)
            for player, day, ruleset, division, points, sign in games:
                for table in tables_of(backfilled_periods(season, day, ruleset), ruleset, division):
                    add_games(totals[table], player, sign * points, sign)
        add_to_standings(totals)
        if last:
            backfill.run_again(done_up_to_player=last)
        else:
            this.delete()
    known_periods.clear()

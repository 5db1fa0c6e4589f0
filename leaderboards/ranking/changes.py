"""Changes on their way from the day boards to the standings and the feed.

Every daily adds to the same overall tables, so boards would wait for each other if they wrote those
themselves. They queue their changes here, and one writer counts them in batches.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, Value

from common.db.sql import insert_rows
from games.models import Challenge
from leaderboards.models import Season, StandingsChange, Submission
from leaderboards.ranking.periods import Periods, monday_of
from leaderboards.ranking.season_totals import Game, Totals, add_games, season_totals
from leaderboards.ranking.tallies import add_to_standings
from league import feed
from league.models import FeedType

_GAME = ("player", "challenge__date", "challenge__ruleset")


class Change(NamedTuple):
    submission_id: int
    player_id: int
    challenge_id: int
    old_division: str
    old_points: int
    division: str
    points: int


def queue(changes: list[Change]) -> None:
    insert_rows(StandingsChange, Change._fields, changes)


def count(queued: QuerySet[StandingsChange]) -> None:
    """The oldest first, so a result's own are in order. The caller holds the standings' lock."""
    rows = queued.order_by("id").values_list(
        "id", "challenge__date", "challenge__ruleset", *Change._fields
    )
    if not (batch := list(rows)):
        return
    changes, games = [], list[Game]()
    for _, day, ruleset, *fields in batch:
        changes.append(change := Change._make(fields))
        daily = change.player_id, day, ruleset
        if change.old_division:
            games.append((*daily, change.old_division, change.old_points, -1))
        if change.division:
            games.append((*daily, change.division, change.points, +1))
    add_to_standings(_totals_of(games))
    StandingsChange.objects.filter(pk__in=[row[0] for row in batch]).delete()
    announce(changes)


def _totals_of(games: list[Game]) -> Totals:
    """What these add to each table, or take from it."""
    totals: Totals = defaultdict(dict)
    periods = Periods()
    of_best_days = {name: set[int]() for name, each in periods.seasons.items() if each.best_days}
    for player, day, ruleset, division, points, sign in games:
        for table in periods.tables_for(day, ruleset, division, player):
            if table.period in of_best_days:
                of_best_days[table.period].add(player)
            else:
                add_games(totals[table], player, sign * points, sign)
    for period, players in of_best_days.items():
        if theirs := [game for game in games if game[0] in players]:
            totals |= _best_days_gain(periods.seasons[period], theirs)
    return totals


def _best_days_gain(season: Season, games: list[Game]) -> Totals:
    """A game may change which days are its player's best, so their week is added up again."""
    mondays = {monday_of(day) for _, day, *_ in games}
    days = [monday + timedelta(n) for monday in mondays for n in range(7)]
    dailies = list(Challenge.objects.daily().filter(date__in=days).values_list("pk", flat=True))
    before = list(games_counted(Q(challenge__in=dailies, player__in={game[0] for game in games})))
    gain = season_totals(season, before + games)
    for table, players in season_totals(season, before).items():
        for player, (points, played) in players.items():
            add_games(gain[table], player, -points, -played)
    return gain


def announce(changes: Iterable[Change]) -> None:
    feed.record(
        (
            FeedType.RESULT_RANKED if change.division else FeedType.RESULT_WITHDRAWN,
            {"submission": change.submission_id, "challenge": change.challenge_id},
        )
        for change in changes
        if bool(change.old_division) != bool(change.division)
    )


def games_counted(which: Q) -> Iterable[Game]:
    """What the standings should hold now.

    It is one statement, so boards may go on ranking while it is read.
    """
    results = Submission.objects.filter(which, ranked=True, challenge__event=None)
    games = results.exclude(division="").values_list(*_GAME, "division", "points", Value(1))
    return games.union(games_to_take_back(which), all=True)


def games_to_take_back(which: Q) -> QuerySet[Any, Any]:
    """Rows like those of `games_counted`, which cancel the changes that are still queued."""
    queued = StandingsChange.objects.filter(which)
    new = queued.exclude(division="").values_list(*_GAME, "division", "points", Value(-1))
    old = queued.exclude(old_division="")
    return new.union(old.values_list(*_GAME, "old_division", "old_points", Value(1)), all=True)

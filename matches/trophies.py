"""What players have won. It is read from seasons, cups and divisions, so it follows a void."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Literal
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery

from leaderboards.boards.seasons import is_waiting, seasons_in_order, unsettled_days
from leaderboards.models import Division, Season, Standing, Table
from leaderboards.ranking.deleted import has_closed
from leaderboards.ranking.periods import OVERALL, week_of
from leaderboards.ranking.seasons import known_periods
from matches.cup_rounds import first_days
from matches.days import DAY
from matches.improvement import most_improved
from matches.models import Cup, Seat
from players.models import Player

MOST_LISTED = 200  # of each kind
PLACES = 3

TrophyKind = Literal["season", "cup", "division", "improved"]


@dataclass(frozen=True)
class Trophy:
    """The API shows these same fields, with a name beside the player's id."""

    kind: TrophyKind
    player: int
    first_day: date
    last_day: date
    name: str | None = None  # of the season or cup
    period: str | None = None
    cup: UUID | None = None
    tier: int | None = None
    rank: int = 1
    gain: float | None = None


def trophies_of(player: Player, viewer: Player | None) -> list[Trophy]:
    """The latest first."""
    cups = Cup.objects.visible_to(viewer).filter(winner=player).order_by("-ended_on")
    seasons = _ended(seasons_in_order())
    trophies = [
        *_season_places(seasons, player.standings.filter(table__in=_tables(seasons))),
        *cup_winners(list(cups.defer("seeds")[:MOST_LISTED])),
        *_division_wins(player.seats.order_by("-monday")),
    ]
    return sorted(trophies, key=lambda trophy: trophy.last_day, reverse=True)


def cup_winners(cups: Collection[Cup]) -> list[Trophy]:
    begins = first_days(cups)
    return [
        Trophy("cup", cup.winner_id, begins[cup.pk], cup.ended_on, cup.name, cup=cup.pk)
        for cup in cups
        if cup.winner_id and cup.ended_on
    ]


def week_winners(monday: date) -> list[Trophy]:
    """From the top division down."""
    seats = Seat.objects.filter(division__draw=monday, division__number__lte=MOST_LISTED)
    return list(_division_wins(seats.order_by("division__number", "id")))


def season_winners(season: Season) -> list[Trophy]:
    """Its first three places and its most improved, once its standings are final."""
    if not (table := _tables(_ended([season])).first()):
        return []
    days = season.first_day, season.last_day
    improved = [
        Trophy("improved", player, *days, season.name, season.period, gain=round(gain, 2))
        for player, gain in most_improved(season, table).items()
    ]
    return [*_season_places([season], table.standings.all()), *improved[:MOST_LISTED]]


def _ended(seasons: Iterable[Season]) -> list[Season]:
    closed = [
        each for each in seasons if has_closed(each) and known_periods().days_counted(each.period)
    ]
    unsettled = cache(unsettled_days)
    return [each for each in closed if not is_waiting(each.first_day, each.last_day, unsettled)]


def _tables(seasons: Collection[Season]) -> QuerySet[Table]:
    periods = [each.period for each in seasons]
    return Table.objects.filter(period__in=periods, scope=OVERALL, division=Division.PEOPLE)


def _season_places(seasons: Collection[Season], standings: QuerySet[Standing]) -> Iterator[Trophy]:
    """Equal points share a place, so a row's rank follows from its table's first three."""
    by_period = {each.period: each for each in seasons}
    best = Standing.objects.filter(table=OuterRef("table")).order_by("-points").values("points")
    rows = standings.filter(points__gt=0).order_by("-points", "-player_id")
    leaders = (Subquery(best[place : place + 1]) for place in range(PLACES))
    found = rows.values_list("table__period", "player", "points", *leaders)[:MOST_LISTED]
    for period, player, points, *top in found:
        season, rank = by_period[period], 1 + sum((each or 0) > points for each in top)
        if rank <= PLACES:
            days = season.first_day, season.last_day
            yield Trophy("season", player, *days, season.name, period, rank=rank)


def _division_wins(seats: QuerySet[Seat]) -> Iterator[Trophy]:
    won = seats.filter(has_won=True).values_list("player", "monday", "division__tier")
    for player, monday, tier in won[:MOST_LISTED]:
        sunday = monday + 6 * DAY
        yield Trophy("division", player, monday, sunday, period=week_of(monday), tier=tier)

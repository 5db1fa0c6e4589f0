"""Drawing a week's divisions, and giving the field to those who have no rival."""

from collections.abc import Collection
from datetime import date
from itertools import chain

from django.db.models import Max, QuerySet

from common.db.locks import Lock, locked
from common.db.sql import insert_rows
from games.models import Challenge
from leaderboards.models import Submission
from leaderboards.ranking.periods import monday_of
from league.settings import current
from matches.days import DAY, WEEK, days_from, is_day_off, match_days, points_on
from matches.deciding import competing
from matches.divisions import ladder
from matches.models import Division, Draw, Kind, Match, Seat

DIVISIONS_AT_A_TIME = 40
PLAYERS_AT_A_TIME = 1000
_MATCH = ("kind", "day", "division_id", "first_id", "second_id")


def scheduled_days(first: date) -> list[date]:
    """From this day to the end of its week."""
    return [day for day in days_from(first, monday_of(first) + 6 * DAY) if not is_day_off(day)]


def recent_results(first_day: date) -> QuerySet[Submission]:
    """Those that put a player into a draw that begins on this day."""
    dailies = Challenge.objects.daily().filter(date__range=(first_day - 2 * WEEK, first_day - DAY))
    return Submission.objects.filter(challenge__in=dailies.values("pk"), division="people")


def is_due(first_day: date) -> bool:
    """Whether a week that has no draw would get one, once the days before this are decided."""
    if not (current().has_divisions and scheduled_days(first_day)):
        return False
    return recent_results(first_day).filter(player__left_at=None).exists()


def draw_next(day: date) -> bool:
    """One step of the draw for this day's week, given that every earlier day is decided."""
    draws = Draw.objects.filter(monday=monday_of(day))
    if draws.exclude(plan__isnull=True).exists():
        _seat_batch(monday_of(day))
        return True
    if draws.exists() or not is_due(day) or not (plan := _plan(day)):
        return False
    tiers = ladder.tier_of(len(plan), len(plan))
    draws.get_or_create(
        monday=monday_of(day), defaults={"first_day": day, "tiers": tiers, "plan": plan}
    )
    return True


def _plan(first_day: date) -> list[list[int]]:
    """Each division's players. It only reads, so it takes no lock and keeps nobody waiting."""
    active = competing(recent_results(first_day).values_list("player", flat=True).distinct())
    seats = Seat.objects.filter(division__draw=Draw.objects.aggregate(last=Max("monday"))["last"])
    deals = chain.from_iterable(match_days(first_day - WEEK, first_day - DAY).values())
    players = ladder.in_order(
        filter(None, active), dict(seats.values_list("player", "next_tier")), points_on(list(deals))
    )
    return ladder.cut(players, len(scheduled_days(monday_of(first_day))))


@locked(Lock.MATCHES)
def _seat_batch(monday: date) -> None:
    draw = Draw.objects.get(monday=monday)
    if not draw.plan:
        return  # another worker has finished it
    done = draw.divisions.aggregate(last=Max("number"))["last"] or 0
    batch = dict(enumerate(draw.plan[done : done + DIVISIONS_AT_A_TIME], start=done + 1))
    Division.objects.bulk_create(
        Division(draw=draw, number=number, tier=ladder.tier_of(number, len(draw.plan)))
        for number in batch
    )
    ids = draw.divisions.filter(number__gt=done).order_by("number").values_list("pk", flat=True)
    divisions = dict(zip(ids, batch.values(), strict=True))
    seats = [(pk, monday.isoformat(), each) for pk, some in divisions.items() for each in some]
    insert_rows(Seat, ("division_id", "monday", "player_id"), seats)

    days = scheduled_days(draw.first_day)
    # A newcomer may have been given the field for today just before their late result was ranked.
    seated = list(chain.from_iterable(batch.values()))
    Match.objects.filter(kind=Kind.DIVISION, first__in=seated, day__gte=draw.first_day).delete()
    matches = [
        (Kind.DIVISION.value, day.isoformat(), pk, *pair)
        for index, day in enumerate(days)
        for pk, players in divisions.items()
        for pair in ladder.pairs(players, index)
    ]
    insert_rows(Match, _MATCH, matches)
    if done + len(batch) == len(draw.plan):
        Draw.objects.filter(monday=monday).update(plan=None)


def give_the_field(day: date, players: Collection[int]) -> None:
    """To those of these who have no match in a division that day: newcomers, above all."""
    unmatched = sorted(set(players) - _matched(Match.objects.filter(day=day)))
    for start in range(0, len(unmatched), PLAYERS_AT_A_TIME):
        meet_the_field(day, unmatched[start : start + PLAYERS_AT_A_TIME])


@locked(Lock.MATCHES)
def meet_the_field(day: date, players: Collection[int]) -> None:
    """`give_the_field` for a few players, in one transaction."""
    that_day = Match.objects.filter(day=day)
    matched = _matched(that_day.filter(first__in=players), that_day.filter(second__in=players))
    # A seated player has no match when a day off has become a match day since the draw.
    seats = Seat.objects.filter(
        player__in=players, monday=monday_of(day), division__draw__first_day__lte=day
    )
    divisions = dict(seats.values_list("player", "division"))
    matches = [
        (Kind.DIVISION.value, day.isoformat(), divisions.get(each), each, None)
        for each in sorted(filter(None, competing(players) - matched))
    ]
    insert_rows(Match, _MATCH, matches)


def _matched(*lists: QuerySet[Match]) -> set[int | None]:
    pairs = (each.filter(kind=Kind.DIVISION).values_list("first", "second") for each in lists)
    return {player for pair in chain.from_iterable(pairs) for player in pair}

"""Divisions as their readers see them."""

from collections.abc import Collection
from contextlib import suppress
from datetime import date
from typing import Literal, TypedDict

from django.db import OperationalError
from django.db.models import QuerySet

from common.deleted import PlayerOrDeletedJson
from common.problems import NotFound
from games.schedule import day_in_play
from leaderboards.ranking.periods import monday_of, week_of
from league.settings import current
from matches.days import DAY, deals_on, is_decided
from matches.describing import MatchJson, describe_matches, shown_players
from matches.divisions import drawing
from matches.divisions.tables import Place, tables_of, with_draws
from matches.models import Division, Draw, Kind, Match
from players.models import Player

DivisionMove = Literal["up", "down"]
DivisionStatus = Literal["drawn", "newcomer", "waiting", "off"]


class DivisionRowJson(TypedDict):
    """`points` are for wins, draws and losses. Until the week ends, `move` is as things stand."""

    rank: int
    player: PlayerOrDeletedJson
    points: int
    week_points: int
    played: int
    move: DivisionMove | None


class DivisionTableJson(TypedDict):
    """`number` and `tier` count from 1, at the top. They differ beyond ten divisions."""

    week: str
    monday: date
    number: int
    tier: int
    ended: bool
    results: list[DivisionRowJson]


class DivisionJson(DivisionTableJson):
    """`divisions` is how many that week has."""

    divisions: int
    matches: list[MatchJson]


class MyDivisionJson(TypedDict):
    """Unless `status` is `drawn`, there is no table, and `matches` are my own against the field.

    It is `waiting` until the last day is decided and the week drawn, and `off` for one who cannot
    be drawn. `today` is the id of my match, and `deals` are its challenges.
    """

    status: DivisionStatus
    week: str
    monday: date
    number: int | None
    tier: int | None
    ended: bool
    results: list[DivisionRowJson]
    divisions: int
    matches: list[MatchJson]
    today: int | None
    deals: list[str]


class MatchTodayJson(TypedDict):
    """My division in brief. `rank` is null until one of its matches has been played and decided."""

    status: DivisionStatus
    number: int | None
    rank: int | None
    players: int
    match: MatchJson | None
    deals: list[str]


def describe_tables(
    divisions: Collection[Division], viewer: Player | None
) -> dict[int, DivisionTableJson]:
    tables = tables_of(divisions)
    players = shown_players(
        (each.row.player for table in tables.values() for each in table), viewer
    )

    def row(place: Place, tier: int) -> DivisionRowJson:
        return {
            "rank": place.row.rank,
            "player": players[place.row.player],
            "points": place.row.points,
            "week_points": place.row.week_points,
            "played": place.row.played,
            "move": None if place.next_tier == tier else "up" if place.next_tier < tier else "down",
        }

    return {
        each.pk: {
            "week": week_of(each.draw_id),
            "monday": each.draw_id,
            "number": each.number,
            "tier": each.tier,
            "ended": each.has_ended,
            "results": [row(place, each.tier) for place in tables[each.pk]],
        }
        for each in divisions
    }


def _drawn(monday: date) -> QuerySet[Division]:
    """Empty until the whole draw is made. With divisions off, only those that have ended."""
    divisions = with_draws().filter(draw=monday, draw__plan__isnull=True)
    return divisions if current().has_divisions else divisions.filter(has_ended=True)


def find_division(number: int, monday: date | None) -> Division:
    """This week's by default, or until that is drawn, the latest."""
    drawn = Draw.objects.filter(plan__isnull=True).order_by("-monday")
    monday = monday or drawn.values_list("monday", flat=True).first()
    if not monday or not (division := _drawn(monday).filter(number=number).first()):
        raise NotFound("division")
    return division


def describe_division(division: Division, viewer: Player | None) -> DivisionJson:
    return {
        **describe_tables([division], viewer)[division.pk],
        "divisions": _count(division.draw_id),
        "matches": describe_matches(list(division.matches.order_by("day", "id")), viewer),
    }


def _count(monday: date) -> int:
    return _drawn(monday).order_by("-number").values_list("number", flat=True).first() or 0


def _standing(me: Player, monday: date, today: date) -> tuple[DivisionStatus, Division | None]:
    mine = me.seats.filter(monday=monday).values_list("division", flat=True).first()
    if mine and (division := _drawn(monday).filter(pk=mine).first()):
        return "drawn", division
    if not current().has_divisions or me.is_bot or not me.is_listed:
        return "off", None
    is_drawn = Draw.objects.filter(monday=monday, plan__isnull=True).exists()
    if monday == monday_of(today) and not is_drawn and drawing.is_due(today):
        return "waiting", None
    return "newcomer", None


def _todays(me: Player, status: DivisionStatus, today: date) -> tuple[Match | None, list[str]]:
    """A newcomer's match is made here, so that they have one before they play."""
    if status == "off" or not (deals := deals_on(today)):
        return None, []
    mine = Match.objects.of(me.pk, day=today).filter(kind=Kind.DIVISION)
    match = None if status == "waiting" else mine.first()
    if not match and status != "waiting" and not is_decided(today):
        with suppress(OperationalError):  # on a full disk, reads go on
            drawing.meet_the_field(today, [me.pk])
        match = mine.first()
    return match, [each.slug for each in deals]


def my_division(me: Player, monday: date | None) -> MyDivisionJson:
    today = day_in_play()
    monday = monday or monday_of(today)
    status, division = _standing(me, monday, today)
    match, deals = _todays(me, status, today) if monday == monday_of(today) else (None, [])
    if division:
        described = describe_division(division, me)
        return {**described, "status": status, "today": match.pk if match else None, "deals": deals}
    mine = Match.objects.filter(kind=Kind.DIVISION, first=me, division=None)
    week = mine.filter(day__range=(monday, monday + 6 * DAY)).order_by("day")
    return {
        "status": status,
        "week": week_of(monday),
        "monday": monday,
        "number": None,
        "tier": None,
        "ended": False,
        "results": [],
        "divisions": _count(monday),
        "matches": [] if status == "off" else describe_matches(list(week), me),
        "today": match.pk if match else None,
        "deals": deals,
    }


def match_today(me: Player, today: date) -> MatchTodayJson:
    status, division = _standing(me, monday_of(today), today)
    match, deals = _todays(me, status, today)
    rows = [each.row for each in tables_of([division])[division.pk]] if division else []
    ranks = {row.player: row.rank for row in rows if rows[0].played}
    return {
        "status": status,
        "number": division.number if division else None,
        "rank": ranks.get(me.pk),
        "players": len(rows),
        "match": describe_matches([match], me)[0] if match else None,
        "deals": deals,
    }

"""How a match day's points decide a match of a division or a cup."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple
from uuid import UUID

from accounts.models import PendingChange
from common.db.sql import ids_among
from matches.days import deals_on, points_on
from matches.models import COMPETING, Cup, Kind, Match, MatchDay, MatchStatus, Side
from players.models import Player

LONE_FIELD_POINTS = 50  # for each deal, when nobody else has played


class Outcome(NamedTuple):
    """The fields of a `Match` that deciding it sets."""

    status: str
    first_points: float | None = None
    second_points: float | None = None
    first_forfeits: bool = False
    second_forfeits: bool = False
    winning_side: int | None = None

    @classmethod
    def of(cls, match: Match) -> "Outcome":
        return cls._make(getattr(match, name) for name in cls._fields)


class Field:
    """The median of a day's totals, less one player's own."""

    def __init__(self, totals: Mapping[str, int], deals: int) -> None:
        self._points = sorted(map(int, totals))
        self._players_up_to = list(accumulate(totals[str(each)] for each in self._points))
        self._deals = deals

    def against(self, mine: float | None) -> float:
        players = self._players_up_to[-1] if self._points else 0
        own = mine if mine in self._points else None
        if not (others := players - (own is not None)):
            return LONE_FIELD_POINTS * self._deals
        return (self._nth((others - 1) // 2, own) + self._nth(others // 2, own)) / 2

    def _nth(self, place: int, without: float | None) -> int:
        points = self._points[bisect_right(self._players_up_to, place)]
        if without is not None and points >= without:
            return self._nth(place + 1, None)
        return points


def winning_side(kind: str, first: float, second: float) -> int | None:
    if first == second:
        return Side.FIRST.value if kind == Kind.CUP else None
    return (Side.FIRST if first > second else Side.SECOND).value


def competing(players: Iterable[int]) -> set[int | None]:
    return ids_among(Player.objects.filter(COMPETING), players)


def forfeits(matches: Iterable[Match]) -> set[tuple[Match, int]]:
    """Each open match with a player who cannot compete, or who has left its cup's group."""
    running = [each for each in matches if each.status == MatchStatus.OPEN]
    in_play = competing(player for match in running for player in match.player_ids)
    cups = Cup.objects.filter(
        pk__in={each.cup_id for each in running if each.cup_id}, group__isnull=False
    )
    members: defaultdict[UUID | None, set[int]] = defaultdict(set)
    for cup, member in cups.values_list("pk", "group__memberships__player"):
        members[cup].add(member)
    return {
        (match, player)
        for match in running
        for player in match.player_ids
        if player not in in_play
        or (match.cup_id in members and player not in members[match.cup_id])
    }


def corrected(day: MatchDay, matches: list[Match], new_field: bool = False) -> dict[Match, Outcome]:
    """The matches that disagree with the day's results, each with its right outcome.

    A decided match keeps its forfeits, a deleted account's points and, unless `new_field`, the
    field's points.
    """
    deals = deals_on(day.date)
    players = {player for match in matches for player in match.player_ids}
    points, field = points_on(deals, players), Field(day.totals, len(deals))
    forfeiting = forfeits(matches)
    being_deleted = PendingChange.objects.filter(is_deletion=True).values("player")
    with_results = ids_among(Player.objects.exclude(pk__in=being_deleted), players)

    def side(match: Match, which: Side) -> tuple[float | None, bool]:
        """Its points, and whether it forfeits."""
        player, stored, _, forfeited = match.side(which)
        if match.status == MatchStatus.OPEN:
            forfeited = (match, player) in forfeiting
        if forfeited:
            return None, True
        return points.get(player) if player and player in with_results else stored, False

    def outcome(match: Match) -> Outcome:
        first, first_forfeits = side(match, Side.FIRST)
        second, second_forfeits = side(match, Side.SECOND)
        if match.kind == Kind.DIVISION and not match.second_id and (second is None or new_field):
            second = field.against(first)
        sides = first, second, first_forfeits, second_forfeits
        if not deals:  # its forfeits are kept, in case the day is restored
            return Outcome(MatchStatus.VOID.value, *sides)
        is_bye = match.kind == Kind.CUP and not match.second_id
        winner = winning_side(
            match.kind,
            -1 if first_forfeits else first or 0,
            -1 if second_forfeits or is_bye else second or 0,
        )
        return Outcome(MatchStatus.DECIDED.value, *sides, winner)

    return {match: new for match in matches if (new := outcome(match)) != Outcome.of(match)}

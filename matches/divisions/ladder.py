"""The rules of divisions: cutting, pairing, the table and promotion. None reads the database."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from math import ceil, inf
from typing import NamedTuple, TypeAlias

from leaderboards.ranking.ranks import with_ranks

LARGEST = 8
MOST_TIERS = 10
TWO_MOVE_FROM = 6  # players. In a smaller division, one goes each way.
WIN, DRAW, LOSS = 3, 2, 1

Pair: TypeAlias = tuple[int, int | None]  # None is the field


class Played(NamedTuple):
    """A decided match. A side that did not play has no points."""

    first: int
    second: int | None
    first_points: float | None
    second_points: float | None
    winning_side: int | None


class Row(NamedTuple):
    rank: int
    player: int
    points: int
    week_points: int
    played: int


def in_order(
    players: Iterable[int], tiers: Mapping[int, int | None], points: Mapping[int, int]
) -> list[int]:
    """By tier, with newcomers last, then by last week's points."""
    return sorted(players, key=lambda each: (tiers.get(each) or inf, -points.get(each, 0), each))


def cut(players: Sequence[int], match_days: int) -> list[list[int]]:
    """The fewest divisions whose sizes differ by one at most, the larger first."""
    count, rest = ceil(len(players) / min(LARGEST, match_days + 1)), iter(players)
    return [list(islice(rest, len(range(n, len(players), count)))) for n in range(count)]


def tier_of(number: int, divisions: int) -> int:
    """Both count from 1, at the top."""
    return (number - 1) * min(divisions, MOST_TIERS) // divisions + 1


def pairs(players: Sequence[int], day: int) -> list[Pair]:
    """Who meets whom on the week's match day of this index, by the circle method.

    One seat stays and the others turn. In an odd division, the field has the seat that stays.
    """
    fixed, turning = (None, players) if len(players) % 2 else (players[0], players[1:])
    if day >= len(turning):
        return [(each, None) for each in players]
    facing, *others = (*turning[day:], *turning[:day])
    return [(facing, fixed), *((others[n], others[-1 - n]) for n in range(len(others) // 2))]


def table(players: Sequence[int], matches: Iterable[Played]) -> list[Row]:
    """Those who are level on both counts share a rank, and stay in the order of the draw."""
    earned, week_points, played = Counter[int](), Counter[int](), Counter[int]()
    for match in matches:
        sides = (match.first, match.first_points), (match.second, match.second_points)
        for side, (player, points) in enumerate(sides, start=1):
            if player and points is not None:
                earned[player] += {side: WIN, None: DRAW}.get(match.winning_side, LOSS)
                week_points[player] += int(points)
                played[player] += 1

    def key(player: int) -> tuple[int, int]:
        return -earned[player], -week_points[player]

    return [
        Row(rank, each, earned[each], week_points[each], played[each])
        for rank, each in with_ranks(sorted(players, key=key), key)
    ]


def has_won(row: Row) -> bool:
    return row.rank == 1 and row.played > 0


def next_tiers(rows: Sequence[Row], tier: int, tiers: int) -> list[int]:
    """For each row of a table. Nobody moves in a division where nobody has played."""
    moving = 0 if not any(row.played for row in rows) else 2 if len(rows) >= TWO_MOVE_FROM else 1
    up, down = max(tier - 1, 1), min(tier + 1, tiers)
    return [
        up if place < moving else down if place >= len(rows) - moving else tier
        for place in range(len(rows))
    ]

"""Seeding a knockout, and pairing its rounds. Players are ids, and there is no database."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

Pair: TypeAlias = tuple[int, int | None]  # the higher seed first, and None for a bye


def seeded(points: Mapping[int, int]) -> list[int]:
    """The top seed first. Among equals the newest player leads, as in the standings."""
    return sorted(points, key=lambda player: (points[player], player), reverse=True)


def rounds_for(players: int) -> int:
    return (players - 1).bit_length()


def first_round(seeds: Sequence[int]) -> list[Pair]:
    """From the top of the bracket down, so that the best seeds meet as late as they can."""
    lines = [0]
    while (size := 2 * len(lines)) < 2 * len(seeds):
        lines = [line for seed in lines for line in (seed, size - 1 - seed)]
    return [
        (seeds[high], seeds[low] if low < len(seeds) else None)
        for high, low in zip(lines[::2], lines[1::2], strict=True)
    ]


def next_round(winners: Sequence[int], seeds: Sequence[int]) -> list[Pair]:
    """Neighbours meet."""
    neighbours = zip(winners[::2], winners[1::2], strict=True)
    return [(min(two, key=seeds.index), max(two, key=seeds.index)) for two in neighbours]

"""The one rule for ranks: one more than the number who did better, so equals share a rank.

What "better" means is a sort key that each board supplies.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import TypeVar

_Row = TypeVar("_Row")
_Key = TypeVar("_Key")


def rank_after(ahead: int) -> int:
    return ahead + 1


def count_around(histogram: Mapping[int, int], value: int) -> tuple[int, int]:
    """How many have a lower value, and how many have this one."""
    ahead = sum(players for other, players in histogram.items() if other < value)
    return ahead, histogram.get(value, 0)


def with_ranks(
    rows: Iterable[_Row],
    key: Callable[[_Row], _Key],
    place: Callable[[_Key], tuple[int, int]] | None = None,
) -> Iterator[tuple[int, _Row]]:
    """Rank a run of neighbouring rows, best first.

    A run that may begin below the top, or amid a tie, needs `place`. It is asked once, for how many
    are ahead of the first row and how many are level with it.
    """
    ahead = None
    for value, tie in groupby(rows, key):
        level = 0
        if ahead is None:
            ahead, level = place(value) if place else (0, 0)
        rank, seen = rank_after(ahead), 0
        for row in tie:
            seen += 1
            yield rank, row
        ahead += max(level, seen)

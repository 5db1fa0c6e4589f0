"""Bounds on the best score, and the interface that each game's solver implements."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

from cardrules.cards import FULL_DECK
from cardrules.ruleset import Move

SKILLS = 8  # simulated players have a skill from 0, who moves at random, to 7


@dataclass(frozen=True)
class Solution:
    """Bounds on the best score that can be reached, and a line that reaches `high`."""

    low: int
    high: int
    line: tuple[Move, ...]
    nodes: int = 0

    @property
    def proven(self) -> bool:
        return self.low == self.high


@dataclass
class Search:
    """The bounds so far and the nodes left. A game's search methods narrow it by turns."""

    low: int
    high: int
    budget: int
    line: tuple[Move, ...] = ()
    goal: int = len(FULL_DECK)  # scores above this are of no interest
    nodes: int = 0

    @property
    def target(self) -> int:
        """The worst score that is still worth finding."""
        return min(self.goal, self.high - 1)

    @property
    def nodes_left(self) -> int:
        return self.budget - self.nodes

    @property
    def is_over(self) -> bool:
        return self.low > self.target or self.nodes_left <= 0

    def found(self, score: int, line: Sequence[Move]) -> None:
        if score < self.high:
            self.high, self.line = score, tuple(line)

    def proved(self, low: int) -> None:
        self.low = max(self.low, low)

    def solution(self) -> Solution:
        return Solution(self.low, self.high, self.line, self.nodes)


class Position(Protocol):
    """A position as the solver holds it. It shares no code with the Python rules.

    A class method `deal(ruleset, deck)` makes the first one.
    """

    @property
    def score(self) -> int: ...

    def legal_moves(self) -> list[Move]: ...

    def after(self, moves: Sequence[Move]) -> Self | None:
        """The position that the moves lead to, or None if one of them is illegal."""

    def narrow(self, search: Search) -> None:
        """Tighten the bounds until the search is over."""

    def simulate(self, skill: int, seed: int) -> tuple[int, list[Move]]:
        """The score and the moves of one simulated player, whose skill is below `SKILLS`."""

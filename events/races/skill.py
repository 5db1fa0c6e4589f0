"""How a race changes ratings: the Weng-Lin method with Bradley-Terry full pairing, from openskill.

Every pair of racers counts as one game, and a tie as half a win each. So equal results earn equal
changes, which the library's default model, Plackett-Luce, does not promise.
"""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

# Twice the library's allowance for luck in one race, which orders players better in
# benchmarks/ratings.py.
_MODEL = BradleyTerryFull(beta=25 / 3)
_FIRST_RATING = 1500
_POINTS_PER_MU = 30


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def shown(self) -> int:
        return round(_FIRST_RATING + _POINTS_PER_MU * (self.mu - _MODEL.mu))


def after_race(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    return [Skill(each.mu, each.sigma) for [each] in _MODEL.rate(teams, ranks=[*map(float, ranks)])]

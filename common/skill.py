"""How a race changes ratings: the Weng-Lin method with Bradley-Terry full pairing, from openskill.

Every pair of racers counts as one game, and a tie as half a win each. So equal results earn equal
changes, which the library's default model, Plackett-Luce, does not promise.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

# Twice the library's allowance for luck in one race, which orders players better in
# benchmarks/ratings.py.
_MODEL = BradleyTerryFull(beta=25 / 3)
_FIRST_RATING = 1500
_POINTS_PER_MU = 30

# Anyone can make a new account to lose to themselves, so such rivals count for little.
_NEWCOMERS_WEIGHT = 0.25  # of one game, for all of them together
_MOST_FROM_NEWCOMERS = 18 / _POINTS_PER_MU  # in one race
_NEWCOMERS_LIFT_TO = _MODEL.mu + (1700 - _FIRST_RATING) / _POINTS_PER_MU


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def shown(self) -> int:
        return round(_FIRST_RATING + _POINTS_PER_MU * (self.mu - _MODEL.mu))


def after_race(
    skills: Sequence[Skill], ranks: Sequence[int], newcomers: Collection[int] = ()
) -> list[Skill]:
    """`newcomers` are the indexes of the racers whose accounts are new."""

    def rate(racers: Sequence[int]) -> list[Skill]:
        if len(racers) == 1:
            return [skills[racers[0]]]
        teams = [[_MODEL.rating(*skills[each])] for each in racers]
        rated = _MODEL.rate(teams, ranks=[float(ranks[each]) for each in racers])
        return [Skill(each.mu, each.sigma) for [each] in rated]

    def against_both_kinds(racer: int) -> Skill:
        mu, sigma = rate([racer, *(n for n in everyone if n != racer and n not in newcomers)])[0]
        new_rivals = [n for n in newcomers if n != racer]
        gain = rate([racer, *new_rivals])[0].mu - skills[racer].mu
        gain *= _NEWCOMERS_WEIGHT / max(len(new_rivals), 1)
        most = min(_MOST_FROM_NEWCOMERS, max(_NEWCOMERS_LIFT_TO - skills[racer].mu, 0))
        return Skill(mu + min(gain, most), sigma)

    everyone = range(len(skills))
    return list(map(against_both_kinds, everyone)) if newcomers else rate(everyone)

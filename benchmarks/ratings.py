"""How well ratings find skill, in simulated races. Run: python -m benchmarks.ratings

Skills, and each player's form in each race, are standard normal. A result is their sum, rounded to
a whole number, so that ties are common. Rivals are drawn at random.
"""

import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

import click

from common.skill import Skill, after_race

RACERS = 4
ELO_K = 32

Race = dict[int, int]  # each racer's rank


def simulate(skills: Sequence[float], races_each: int, rng: random.Random) -> Iterator[Race]:
    for _ in range(races_each):
        order = rng.sample(range(len(skills)), len(skills))
        for start in range(0, len(order), RACERS):
            racers = order[start : start + RACERS]
            results = {racer: round(skills[racer] + rng.gauss()) for racer in racers}
            yield {
                racer: 1 + sum(other > result for other in results.values())
                for racer, result in results.items()
            }


def league_ratings(players: int, races: list[Race]) -> Sequence[float]:
    skills = [Skill()] * players
    for race in races:
        changed = after_race([skills[racer] for racer in race], list(race.values()))
        for racer, skill in zip(race, changed, strict=True):
            skills[racer] = skill
    return [skill.shown for skill in skills]


def plain_elo(players: int, races: list[Race]) -> Sequence[float]:
    """Every pair in a race is one game, and a tie is half a win."""
    ratings = [1500.0] * players
    for race in races:
        before = {racer: ratings[racer] for racer in race}
        for one, other in combinations(race, 2):
            expected = 1 / (1 + 10 ** ((before[other] - before[one]) / 400))
            won = 0.5 if race[one] == race[other] else race[one] < race[other]
            ratings[one] += ELO_K * (won - expected)
            ratings[other] -= ELO_K * (won - expected)
    return ratings


METHODS: dict[str, Callable[[int, list[Race]], Sequence[float]]] = {
    "The league's": league_ratings,
    f"Elo, K = {ELO_K}": plain_elo,
}


def pairs_in_order(skills: Sequence[float], ratings: Sequence[float]) -> float:
    """Equal ratings count as out of order."""
    pairs = combinations(zip(skills, ratings, strict=True), 2)
    return statistics.fmean((a[0] - b[0]) * (a[1] - b[1]) > 0 for a, b in pairs)


@click.command(help=__doc__)
@click.option("--players", type=click.IntRange(RACERS, 1000), default=200, show_default=True)
@click.option("--races", type=click.IntRange(1, 200), default=30, show_default=True)
@click.option("--seeds", type=click.IntRange(1, 100), default=20, show_default=True)
def main(players: int, races: int, seeds: int) -> None:
    shares: dict[str, list[float]] = {name: [] for name in METHODS}
    for rng in map(random.Random, range(seeds)):
        skills = [rng.gauss() for _ in range(players - players % RACERS)]
        played = list(simulate(skills, races, rng))
        for name, rate in METHODS.items():
            shares[name].append(pairs_in_order(skills, rate(len(skills), played)))
    click.echo(f"Pairs ordered by skill after {races} races each, over {seeds} seeds:")
    for name, found in shares.items():
        mean = statistics.fmean(found)
        click.echo(f"{name:14} {mean:.1%}, from {min(found):.1%} to {max(found):.1%}")


if __name__ == "__main__":
    main()

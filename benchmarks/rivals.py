"""Who wins something in a simulated class. Run: python -m benchmarks.rivals

Each pupil has a usual distance from par and a chance of playing on any day. All play the two deals
that matches count, and the keen play up to four more, which only the standings count. The divisions
are drawn, paired and promoted by the league's own functions.
"""

import random
import statistics
from collections import Counter
from typing import NamedTuple

import click

from leaderboards.ranking.points import points_for
from matches.divisions import ladder

MATCH_DEALS = 2
# The range of pupils' usual distances from par, and how far one game strays from that.
CLASSES = {
    "Mixed": ((2, 16), 4),
    "Far apart, with little luck": ((0, 24), 2),
    "Much alike": ((7, 11), 4),
}


class Pupil(NamedTuple):
    over_par: float
    spread: float
    attendance: float
    other_deals: int

    def earns(self, deals: int, rng: random.Random) -> int:
        games = (round(rng.gauss(self.over_par, self.spread)) for _ in range(deals))
        return sum(points_for(score, 0) for score in games)


def matches_of(division: list[int], days: list[dict[int, int]]) -> list[ladder.Played]:
    matches = []
    for index, points in enumerate(days):
        for first, second in ladder.pairs(division, index):
            others = [each for pupil, each in points.items() if pupil != first]
            field = statistics.median(others or [50 * MATCH_DEALS])
            mine, theirs = points.get(first), points.get(second) if second else field
            lead = (mine or 0) - (theirs or 0)
            side = 1 if lead > 0 else 2 if lead < 0 else None
            matches.append(ladder.Played(first, second, mine, theirs, side))
    return matches


def term(pupils: dict[int, Pupil], weeks: int, rng: random.Random) -> tuple[float, float]:
    """The shares who won a week's standings, and a division. A week to warm up comes first."""
    won_standings, won_division = set[int](), set[int]()
    tiers, recent = dict[int, int | None](), list[Counter[int]]()
    for week in range(weeks + 1):
        days = [
            {
                number: pupil.earns(MATCH_DEALS, rng)
                for number, pupil in pupils.items()
                if rng.random() < pupil.attendance
            }
            for _ in range(7)
        ]
        totals = sum(map(Counter, days), Counter[int]())
        if week:
            order = ladder.in_order(set().union(*recent[-2:]), tiers, recent[-1])
            divisions, tiers = ladder.cut(order, 7), {}
            for number, division in enumerate(divisions, start=1):
                rows = ladder.table(division, matches_of(division, days))
                tier, lowest = (ladder.tier_of(n, len(divisions)) for n in (number, len(divisions)))
                moves = ladder.next_tiers(rows, tier, lowest)
                tiers.update(zip((row.player for row in rows), moves, strict=True))
                won_division.update(row.player for row in rows if ladder.has_won(row))
            standings = totals.copy()
            for number in (each for day in days for each in day):
                standings[number] += pupils[number].earns(pupils[number].other_deals, rng)
            best = max(standings.values())
            won_standings.update(each for each, points in standings.items() if points == best)
        recent.append(totals)
    return len(won_standings) / len(pupils), len(won_division) / len(pupils)


@click.command()
@click.option("--pupils", type=click.IntRange(2, 1000), default=30, show_default=True)
@click.option("--weeks", type=click.IntRange(1, 52), default=12, show_default=True)
@click.option("--terms", type=click.IntRange(1, 1000), default=100, show_default=True)
def main(pupils: int, weeks: int, terms: int) -> None:
    click.echo("| Class | Won a week's standings | Won a division | In the worst term |")
    click.echo("|---|--:|--:|--:|")
    for name, (usual, spread) in CLASSES.items():
        shares = []
        for rng in map(random.Random, range(terms)):
            roll = {
                n: Pupil(rng.uniform(*usual), spread, rng.uniform(0.4, 0.95), rng.randint(0, 4))
                for n in range(1, pupils + 1)
            }
            shares.append(term(roll, weeks, rng))
        standings, divisions = zip(*shares, strict=True)
        figures = statistics.mean(standings), statistics.mean(divisions), min(divisions)
        click.echo(f"| {name} | {' | '.join(f'{each:.0%}' for each in figures)} |")


if __name__ == "__main__":
    main()

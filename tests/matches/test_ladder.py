"""The rules of divisions, at every size."""

import random
from collections import Counter
from itertools import combinations
from math import ceil
from statistics import median

import pytest

from matches.deciding import Field
from matches.divisions import ladder
from matches.divisions.ladder import Played, Row

SIZES = range(1, 71)


@pytest.mark.parametrize("match_days", range(1, 8))
def test_a_cut_keeps_the_order_in_the_fewest_divisions_of_nearly_one_size(match_days):
    largest = min(8, match_days + 1)
    for size in SIZES:
        divisions = ladder.cut(range(size), match_days)
        sizes = [len(each) for each in divisions]
        assert [player for each in divisions for player in each] == list(range(size))
        assert len(divisions) == ceil(size / largest)
        assert max(sizes) <= largest
        assert max(sizes) - min(sizes) <= 1


def test_each_division_is_a_tier_up_to_ten_and_beyond_that_they_are_spread_evenly():
    for count in SIZES:
        tiers = [ladder.tier_of(number, count) for number in range(1, count + 1)]
        assert tiers == sorted(tiers)
        assert set(tiers) == set(range(1, min(count, 10) + 1))
        assert max(Counter(tiers).values()) - min(Counter(tiers).values()) <= 1


@pytest.mark.parametrize("size", range(1, 9))
def test_everyone_has_one_match_a_day_and_meets_each_other_once(size):
    players, met = list(range(1, size + 1)), []
    for day in range(7):
        pairs = ladder.pairs(players, day)
        assert sorted(each for pair in pairs for each in pair if each) == players
        met += [tuple(sorted(pair)) for pair in pairs if pair[1]]
    assert sorted(met) == list(combinations(players, 2))


def test_the_order_is_by_tier_then_points_with_newcomers_last():
    tiers, points = {1: 2, 2: 1, 3: 2, 6: 1}, {1: 10, 3: 20, 4: 5, 5: 900}
    assert ladder.in_order([1, 2, 3, 4, 5], tiers, points) == [2, 3, 1, 5, 4]


def test_a_win_earns_three_a_draw_two_a_loss_one_and_absence_nothing():
    matches = [
        Played(1, 2, 100, 90, 1),
        Played(3, 4, 50, 50, None),
        Played(5, 6, None, None, None),
        Played(2, None, 20, 60.5, 2),
        Played(6, 7, None, None, 1),  # by a forfeit
    ]
    assert ladder.table([7, 6, 5, 4, 3, 2, 1], matches) == [
        Row(1, 1, 3, 100, 1),
        Row(2, 2, 2, 110, 2),
        Row(3, 4, 2, 50, 1),
        Row(3, 3, 2, 50, 1),
        *(Row(5, player, 0, 0, 0) for player in (7, 6, 5)),
    ]


@pytest.mark.parametrize(
    ("tier", "tiers", "expected"),
    [
        (2, 3, [1, 1, 2, 2, 2, 2, 3, 3]),
        (2, 3, [1, 1, 2, 2, 3, 3]),
        (2, 3, [1, 2, 2, 2, 3]),
        (1, 3, [1, 1, 1, 1, 2, 2]),
        (3, 3, [2, 2, 3, 3, 3, 3]),
        (1, 1, [1, 1, 1]),
        (2, 2, [1]),
    ],
)
def test_who_goes_up_and_down(tier, tiers, expected):
    rows = [Row(n, n, 1, 1, 1) for n in range(len(expected))]
    assert ladder.next_tiers(rows, tier, tiers) == expected
    unplayed = [row._replace(played=0) for row in rows]
    assert ladder.next_tiers(unplayed, tier, tiers) == [tier] * len(rows)


def test_the_field_is_the_median_of_everyone_else():
    rng = random.Random(1)
    for size in SIZES:
        points = [rng.randint(1, 20) for _ in range(size)]
        field = Field(Counter(map(str, points)), deals=3)
        assert field.against(None) == median(points)
        for place, mine in enumerate(points):
            others = points[:place] + points[place + 1 :]
            assert field.against(mine) == (median(others) if others else 150)

import random

import pytest

from matches.brackets import first_round, next_round, rounds_for, seeded


def test_eight_are_paired_as_in_any_seeded_draw():
    assert first_round(range(1, 9)) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert first_round(range(1, 6)) == [(1, None), (4, 5), (2, None), (3, None)]


def test_seeds_go_by_points_and_then_as_the_standings_list_equals():
    assert seeded({1: 50, 2: 0, 3: 90, 4: 50}) == [3, 4, 1, 2]


@pytest.mark.parametrize("upsets", [False, True])
def test_every_size_has_byes_only_for_its_top_seeds_and_ends_with_one(upsets):
    rng = random.Random(23)
    for size in range(2, 257):
        seeds = rng.sample(range(1, 1000), size)
        pairs = first_round(seeds)
        assert sorted(player for pair in pairs for player in pair if player) == sorted(seeds)
        assert {high for high, low in pairs if not low} == set(seeds[: 2 * len(pairs) - size])
        assert any(low for _, low in pairs)
        for left in reversed(range(rounds_for(size))):
            assert len(pairs) == 2**left
            assert all(seeds.index(high) < seeds.index(low) for high, low in pairs if low)
            winners = [
                low if low and upsets and rng.random() < 0.5 else high for high, low in pairs
            ]
            assert upsets or set(winners) == set(seeds[: 2**left])
            if left:
                pairs = next_round(winners, seeds)
                assert [set(pair) for pair in pairs] == [
                    set(winners[n : n + 2]) for n in range(0, len(winners), 2)
                ]

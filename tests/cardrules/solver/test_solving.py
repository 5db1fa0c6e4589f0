import json
import random
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardrules.errors import IllegalMove
from cardrules.numbered import numbered_deck
from cardrules.registry import RULESETS
from cardrules.replay import replay
from cardrules.solver import solve, visited
from tests.cardrules.solver.brute_force import best_score, play_at_random, small_position

PAR = json.loads((Path(__file__).parents[2] / "vectors" / "par.json").read_text())
PAR["accordion"] = PAR["accordion-dealt"] = [1] * 500
each_ruleset = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)


def assert_proves(par, ruleset, deck, moves=()):
    solution = solve(ruleset, deck, moves)
    assert (solution.low, solution.high, solution.proven) == (par, par, True)
    assert replay(ruleset, deck, (*moves, *solution.line)).score == par


@each_ruleset
def test_par_matches_the_vectors(ruleset):
    for number, par in enumerate(PAR[ruleset.id], start=PAR["first_deck"]):
        assert_proves(par, ruleset, ruleset.numbered_deck(number))


@each_ruleset
@settings(max_examples=100)
@given(seed=st.integers(0, 2**32))
def test_par_equals_brute_force_on_small_positions(ruleset, seed):
    deck, moves = small_position(ruleset, seed)
    assert_proves(best_score(replay(ruleset, deck, moves).position), ruleset, deck, moves)


@each_ruleset
@settings(max_examples=40)
@given(seed=st.integers(0, 2**32), budget=st.integers(0, 5000))
def test_any_budget_gives_true_bounds_and_a_legal_line(ruleset, seed, budget):
    rng = random.Random(seed)
    deck = ruleset.random_deck(rng)
    moves = play_at_random(replay(ruleset, deck), rng, rng.randint(0, 12)).moves
    solution = solve(ruleset, deck, moves, budget)
    assert solution.nodes <= budget
    assert solution.low <= solve(ruleset, deck, moves).high <= solution.high
    assert replay(ruleset, deck, (*moves, *solution.line)).score == solution.high


@each_ruleset
def test_a_tiny_budget_proves_nothing(ruleset):
    deck = ruleset.random_deck(random.Random(3))
    solution = solve(ruleset, deck, budget=10)
    assert not solution.proven
    assert replay(ruleset, deck, solution.line).score == solution.high


@each_ruleset
def test_a_result_repeats(ruleset):
    first = solve(ruleset, numbered_deck(7), budget=3000)
    solve(ruleset, numbered_deck(8))
    assert solve(ruleset, numbered_deck(7), budget=3000) == first


@pytest.mark.parametrize("name", ["all-in-a-row", "all-in-a-row-strict", "accordion-idle-year"])
def test_a_full_table_costs_time_but_not_truth(name, monkeypatch):
    decks = [numbered_deck(number) for number in range(1, 21)]
    roomy = sum(solve(RULESETS[name], deck).nodes for deck in decks)
    monkeypatch.setattr(visited, "MAX_SLOTS", 2048)
    cramped = [solve(RULESETS[name], deck) for deck in decks]
    assert [(best.low, best.high) for best in cramped] == [(par, par) for par in PAR[name][:20]]
    assert sum(best.nodes for best in cramped) > roomy


def test_the_table_stops_growing():
    assert visited.Visited().with_room_for(10**12).nbytes == 64 * 2**20


def test_a_hard_black_hole_deal_takes_little_memory():
    rules = RULESETS["black-hole"]
    solve(rules, numbered_deck(7))  # so that compiling is not counted
    tracemalloc.start()
    solution = solve(rules, numbered_deck(500_472))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert solution.proven
    assert solution.nodes > 500_000
    assert peak < 45 * 2**20


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMove):
        solve(RULESETS["all-in-a-row"], numbered_deck(24), ["4S", "KS"])

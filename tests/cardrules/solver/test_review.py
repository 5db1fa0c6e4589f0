import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardrules.errors import IllegalMove
from cardrules.numbered import numbered_deck
from cardrules.registry import RULESETS
from cardrules.replay import replay
from cardrules.solver import Solution, review, solve
from tests.cardrules.solver.brute_force import best_score, play_at_random, small_position

each_ruleset = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
ACCORDION = RULESETS["accordion"]


def random_game(ruleset, number):
    deck = numbered_deck(number)
    return deck, play_at_random(replay(ruleset, deck), random.Random(number)).moves


@each_ruleset
@settings(max_examples=30)
@given(seed=st.integers(0, 2**32))
def test_bounds_and_better_moves_equal_brute_force(ruleset, seed):
    deck, opening = small_position(ruleset, seed)
    game = play_at_random(replay(ruleset, deck, opening), random.Random(seed))
    verdicts, known = review(ruleset, deck, game.moves), {}
    assert [(verdict.ply, verdict.move) for verdict in verdicts] == list(enumerate(game.moves))
    for verdict in verdicts[len(opening) :]:
        position = game.positions[verdict.ply]
        before, after = best_score(position, known), best_score(position.play(verdict.move), known)
        assert verdict.best_low == verdict.best_high == after
        if after == before:
            assert verdict.better is None
        else:
            assert best_score(position.play(verdict.better), known) == before


@each_ruleset
@pytest.mark.parametrize("number", [3, 7, 8])
def test_a_whole_game_gets_the_par_of_each_position(ruleset, number):
    deck, moves = random_game(ruleset, number)
    pars = [solve(ruleset, deck, moves[: ply + 1]).high for ply in range(len(moves))]
    verdicts = review(ruleset, deck, moves, solve(ruleset, deck))
    assert [(v.best_low, v.best_high) for v in verdicts] == [(par, par) for par in pars]


@pytest.mark.parametrize("budget", [0, 300, 10_000])
@pytest.mark.parametrize("name", ["accordion", "accordion-idle-year", "all-in-a-row", "golf"])
def test_a_spent_budget_says_only_what_is_proven(name, budget):
    ruleset, spans = RULESETS[name], 0
    for number in range(3, 9):
        deck, moves = random_game(ruleset, number)
        exact = review(ruleset, deck, moves)
        for verdict, truth in zip(review(ruleset, deck, moves, budget=budget), exact, strict=True):
            assert verdict.best_low <= truth.best_low == truth.best_high <= verdict.best_high
            assert verdict.better is None or truth.better is not None
            spans += verdict.best_low < verdict.best_high
    assert spans


def test_the_known_line_needs_no_search():
    deck = numbered_deck(1)
    par = solve(ACCORDION, deck)
    verdicts = review(ACCORDION, deck, par.line[:20], par, budget=0)
    assert {(v.best_low, v.best_high, v.better) for v in verdicts} == {(1, 1, None)}


def test_a_known_par_that_the_game_beats_is_ignored():
    deck = numbered_deck(1)
    line = solve(ACCORDION, deck).line
    verdicts = review(ACCORDION, deck, line, Solution(3, 3, line[:-2]))
    assert {(verdict.best_low, verdict.best_high) for verdict in verdicts} == {(1, 1)}


def test_a_game_without_moves_has_no_verdicts():
    assert review(ACCORDION, numbered_deck(1), []) == []


def test_an_illegal_transcript_is_refused():
    with pytest.raises(IllegalMove):
        review(ACCORDION, numbered_deck(1), ["deal"])

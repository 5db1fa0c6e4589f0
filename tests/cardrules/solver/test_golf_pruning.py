"""Golf's bound and its search against brute force."""

import numba
import pytest

from cardrules.registry import RULESETS
from cardrules.replay import replay
from cardrules.solver.golf import bounds, layers
from cardrules.solver.golf import position as golf_position
from cardrules.solver.positions import deal
from cardrules.solver.search import Search
from tests.cardrules.solver.brute_force import best_score, small_position

each_golf = pytest.mark.parametrize("name", ["golf", "golf-relaxed"])


@numba.njit
def unmatched_cards(layout, table, stock):
    return bounds.unmatched_cards(layout, table, stock)


@each_golf
def test_the_bound_is_often_met_and_never_beaten(name):
    rules, met = RULESETS[name], 0
    for seed in range(60):
        deck, moves = small_position(rules, seed)
        position, ours, known = (
            replay(rules, deck, moves).position,
            deal(rules, deck).after(moves),
            {},
        )
        while "deal" in position.legal_moves():
            unmatched = unmatched_cards(ours.layout, ours.table, ours.stock)
            assert unmatched - 1 <= best_score(position, known)
            position, ours = position.play("deal"), ours.after(["deal"])
            assert unmatched <= best_score(position, known)
            met += 0 < unmatched == best_score(position, known)
    assert met > 20


@each_golf
@pytest.mark.parametrize("widths", [(layers.TABLES,), (1, 2, layers.TABLES)])
def test_any_goal_is_met_or_disproved_whatever_the_beams(name, widths, monkeypatch):
    monkeypatch.setattr(golf_position, "_WIDTHS", widths)
    rules = RULESETS[name]
    for seed in range(40):
        deck, moves = small_position(rules, seed)
        best = best_score(replay(rules, deck, moves).position)
        position = deal(rules, deck).after(moves)
        for goal in range(position.score):
            search = Search(0, position.score, budget=10**6, goal=goal)
            position.narrow(search)
            assert min(best, goal + 1) <= search.low <= best
            assert search.high == best or goal < best
            assert replay(rules, deck, (*moves, *search.line)).score == search.high

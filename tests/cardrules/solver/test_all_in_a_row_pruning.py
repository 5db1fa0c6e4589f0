"""The pruning rules of All in a Row and Black Hole, against brute force on whole endgames."""

from functools import cache
from typing import NamedTuple

import numba
import pytest

from cardrules.cards import rank_of
from cardrules.registry import RULESETS
from cardrules.replay import replay
from cardrules.solver.all_in_a_row import pruning
from cardrules.solver.all_in_a_row.backward import Backward
from cardrules.solver.all_in_a_row.table import RANK, RANKS, playable
from cardrules.solver.positions import deal
from cardrules.solver.search import Search
from tests.cardrules.solver.brute_force import best_score, small_position, what_matters

each_game = pytest.mark.parametrize("name", ["all-in-a-row", "black-hole"])
RING_RULES = ["has_no_last_card", "is_overdrawn", "is_cut_off", "burns_a_bridge", "needs_two_trips"]


@numba.njit
def first_objection(layout, table, card, final):
    """The index in `RING_RULES` of the first rule that says no win ends on `final`, or -1."""
    waste = layout[RANK, card]
    crossings = pruning.crossings_between(pruning.total_demand(layout, table), waste, final)
    if pruning.has_no_last_card(layout, table, final):
        return 0
    if pruning.is_overdrawn(crossings):
        return 1
    if pruning.is_cut_off(crossings, waste):
        return 2
    if pruning.burns_a_bridge(layout, table, card, crossings):
        return 3
    return 4 if pruning.needs_two_trips(layout, table, card, crossings) else -1


@numba.njit
def undominated(layout, cards):
    return pruning.undominated(layout, cards)


class Case(NamedTuple):
    ours: object  # the solver's position
    last_card: int
    finals: set  # the ranks on which a win can end
    best: int
    best_after: dict  # by the card moved


@cache
def endgames(name):
    rules, cases = RULESETS[name], []
    for seed in range(60):
        deck, moves = small_position(rules, seed)
        seen = {}
        visit(replay(rules, deck, moves).position, deal(rules, deck).after(moves), seen)
        cases += [case for case in seen.values() if case.ours.table]
    return cases


def visit(position, ours, seen):
    key = what_matters(position)
    if key not in seen:
        children = {
            ours.deck.index(move): visit(position.play(move), ours.after([move]), seen)
            for move in position.legal_moves()
        }
        finals = set().union(*(child.finals for child in children.values()))
        if position.score == 0:
            finals = {rank_of(position.waste[-1])}
        best_after = {card: child.best for card, child in children.items()}
        best = min(best_after.values(), default=position.score)
        seen[key] = Case(ours, ours.deck.index(position.waste[-1]), finals, best, best_after)
    return seen[key]


@cache
def objections(name):
    """Pairs of the rule that objected to a final rank, and whether a win can end there."""
    return [
        (first_objection(ours.layout, ours.table, card, final), final in finals)
        for ours, card, finals, *_ in endgames(name)
        for final in range(RANKS)
    ]


@each_game
@pytest.mark.parametrize("rule", RING_RULES)
def test_a_ring_rule_often_objects_and_never_to_a_real_win(name, rule):
    outcomes = [
        can_win for objector, can_win in objections(name) if objector == RING_RULES.index(rule)
    ]
    # Two trips need a column of three, which a Black Hole endgame seldom has.
    assert len(outcomes) > (5 if (name, rule) == ("black-hole", "needs_two_trips") else 100)
    assert not any(outcomes)


@each_game
def test_the_endgames_hold_many_wins(name):
    assert sum(can_win for _, can_win in objections(name)) > 1000


@each_game
def test_an_undominated_move_is_always_among_the_best(name):
    dropped = 0
    for ours, _, _, best, best_after in endgames(name):
        kept = undominated(ours.layout, playable(ours.layout, True, ours.table, ours.waste))
        scores = [score for card, score in best_after.items() if kept >> card & 1]
        assert min(scores, default=ours.score) == best
        dropped += len(best_after) - len(scores)
    assert dropped > 100


@each_game
@pytest.mark.parametrize("seed", range(60))
def test_the_backward_search_is_exact_by_itself(name, seed):
    rules = RULESETS[name]
    deck, moves = small_position(rules, seed)
    for played in (moves, moves[:-1]):
        best = best_score(replay(rules, deck, played).position)
        position = deal(rules, deck).after(played)
        backward = Backward(position.layout, position.table, position.waste)
        search, line = Search(0, position.score, budget=10**7, goal=6), []
        while not line and not search.is_over:
            line = [position.deck[card] for card in backward.run(search, nodes=50)]
        if best > search.goal:
            assert (search.low, line) == (7, [])
        else:
            assert search.low == best == replay(rules, deck, (*played, *line)).score

"""The solver's move generator against the vectors and the Python rules."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardrules.cards import FULL_DECK
from cardrules.errors import BadMove
from cardrules.numbered import numbered_deck
from cardrules.registry import RULESETS
from cardrules.replay import replay
from cardrules.solver import rescore, solve
from cardrules.solver.positions import deal
from tests.cardrules.solver.brute_force import play_at_random

PERFT = json.loads((Path(__file__).parents[2] / "vectors" / "perft.json").read_text())
each_ruleset = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)


def state_of(position):
    if hasattr(position, "row"):
        return position.row.tobytes()
    return position.table, position.waste, getattr(position, "stock", 0)


def count_lines(start, depth):
    """Lines that meet in one position are followed together."""
    counts, layer = [], [(start, 1)]
    for remaining in reversed(range(depth)):
        counts.append(0)
        merged = {}
        for position, lines in layer:
            moves = position.legal_moves()
            counts[-1] += lines * len(moves)
            for child in (position.after([move]) for move in moves if remaining):
                merged.setdefault(state_of(child), [child, 0])[1] += lines
        layer = merged.values()
    return counts


@each_ruleset
@pytest.mark.parametrize("number", ["3", "24"])
def test_line_counts_match_the_vectors(ruleset, number):
    expected = PERFT[ruleset.id][number]
    assert count_lines(deal(ruleset, ruleset.numbered_deck(int(number))), len(expected)) == expected


@each_ruleset
@settings(max_examples=40)
@given(seed=st.integers(0, 2**32))
def test_both_generators_agree_along_random_games(ruleset, seed):
    rng = random.Random(seed)
    deck = ruleset.random_deck(rng)
    game = play_at_random(replay(ruleset, deck), rng)
    for ply, expected in enumerate(game.positions):
        position = deal(ruleset, deck).after(game.moves[:ply])
        assert sorted(position.legal_moves()) == sorted(expected.legal_moves())
        assert position.score == expected.score
    assert rescore(ruleset, deck, game.moves) == game.score


@each_ruleset
@settings(max_examples=15)
@given(seed=st.integers(0, 2**32))
def test_the_second_replay_refuses_what_the_rules_refuse(ruleset, seed):
    rng = random.Random(seed)
    deck = ruleset.random_deck(rng)
    game = play_at_random(replay(ruleset, deck), rng, rng.randint(0, 60))
    row = [*getattr(game.position, "tops", ()), *getattr(game.position, "stock", ())]
    nearby = [
        f"{card}-{other}" for i, card in enumerate(row) for other in row[max(0, i - 4) : i + 2]
    ]
    for move in ("deal", "", "nonsense", *FULL_DECK, *game.moves[-3:], *nearby):
        try:
            expected = game.play(move).score
        except BadMove:
            expected = None
        assert rescore(ruleset, deck, (*game.moves, move)) == expected, move


@pytest.mark.parametrize("name", ["accordion", "all-in-a-row", "black-hole", "golf-relaxed"])
def test_no_move_follows_a_win(name):
    ruleset, deck = RULESETS[name], numbered_deck(3)
    line = solve(ruleset, deck).line
    assert rescore(ruleset, deck, line) == ruleset.winning_score
    assert rescore(ruleset, deck, line * 2) is None


def test_golfs_stock_cannot_be_dealt_after_a_win():
    ruleset = RULESETS["golf-relaxed"]
    deck = ruleset.numbered_deck(2)
    game = replay(ruleset, deck, solve(ruleset, deck).line)
    assert game.won
    assert game.position.stock
    assert game.position.legal_moves() == deal(ruleset, deck).after(game.moves).legal_moves() == []
    with pytest.raises(BadMove, match="already won"):
        game.play("deal")

"""The client's rules are Python's. `rules_runner.js` plays games and prints each table."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from cardrules.registry import RULESETS
from cardrules.replay import replay
from common.json import to_json
from games.steps import Back, after_step, can_undo
from tests.cardrules.test_rules import PERFT
from tests.support.league import make_deal

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")

GAMES = 200  # of each ruleset


def in_javascript(jobs):
    command = ["node", Path(__file__).with_name("rules_runner.js")]
    return subprocess.check_output(command, input=to_json(jobs)).splitlines()


def table_of(game, start_ply):
    position = game.position
    effects = {move: position.effect(move) for move in position.legal_moves()}
    facts = [game.moves, position.view(), game.score, game.won, can_undo(game, start_ply)]
    return effects, to_json([*facts, effects])


def random_game(rules, chance):
    """A job, and the tables that it should give. Some begin within a game, as puzzles do."""
    deck = rules.random_deck(chance)
    game, steps, tables = replay(rules, deck), [], []

    def shown():
        return deck[: len(deck) - (game.position.view().get("stock") or 0)]

    for _ in range(chance.choice([0, 0, 3, 12])):
        if moves := game.position.legal_moves():
            game = game.play(chance.choice(moves))
    start_ply = len(game.moves)
    job = {"ruleset": rules.id, "deck": shown(), "moves": game.moves, "start_ply": start_ply}
    for left in reversed(range(chance.choice([8, 8, 8, 30, 120]))):
        moves, table = table_of(game, start_ply)
        tables.append(table)
        if not left or not (moves or can_undo(game, start_ply)):
            break
        if not moves or (can_undo(game, start_ply) and chance.random() < 0.1):
            step = Back.RESTART if chance.random() < 0.1 else Back.UNDO
        else:
            step = chance.choice(list(moves))
        game = after_step(game, step, start_ply)
        steps.append([step, shown()[-1] if rules.reveals_card(step) else None])
    return job | {"steps": steps}, tables


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_position_of_seeded_games_is_the_same(ruleset):
    chance = random.Random(ruleset)
    games = [random_game(RULESETS[ruleset], chance) for _ in range(GAMES)]
    expected = [table for _, tables in games for table in tables]
    for found, table in zip(in_javascript([job for job, _ in games]), expected, strict=True):
        assert found == table


@pytest.mark.django_db
def test_the_end_of_the_solvers_line_is_the_same():
    """Random play seldom wins."""
    jobs, expected = [], []
    for rules in RULESETS.values():
        deal = make_deal(rules.id)
        deck, line = deal.deck, deal.line
        jobs.append({"ruleset": rules.id, "deck": deck, "moves": line, "steps": []})
        expected.append(table_of(replay(rules, deck, line), 0)[1])
    assert in_javascript(jobs) == expected


def test_line_counts_match_the_vectors():
    vectors = [(RULESETS[name], *each) for name in RULESETS for each in PERFT[name].items()]
    jobs = [
        {"ruleset": rules.id, "deck": rules.numbered_deck(int(number)), "depth": len(counts)}
        for rules, number, counts in vectors
    ]
    assert list(map(json.loads, in_javascript(jobs))) == [counts for *_, counts in vectors]

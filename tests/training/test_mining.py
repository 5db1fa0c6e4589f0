import random
from dataclasses import replace

import pytest

from cardrules.registry import RULESETS
from cardrules.solver.puzzles import mine_games, mine_random_deck
from tests.training.confirming import faults_of
from tests.training.support import endings

ACCORDION = RULESETS["accordion"]


@pytest.mark.parametrize("name", [each.id for each in RULESETS.values() if not each.hidden_cards])
def test_exhaustive_search_confirms_what_is_mined(name):
    assert [faults_of(RULESETS[name], ending) for ending in endings(name, 5)] == [[]] * 5


def test_the_second_opinion_finds_a_false_claim():
    [ending, *_] = endings("accordion", 5)
    wrong_answer = ending.outcomes | {ending.natural: ending.target}
    assert faults_of(ACCORDION, replace(ending, outcomes=wrong_answer)) == ["outcomes"]
    assert faults_of(ACCORDION, replace(ending, natural=ending.solution[0])) == ["natural move"]
    assert "target" in faults_of(ACCORDION, replace(ending, target=ending.target + 1))


def test_a_seed_always_gives_the_same_puzzles():
    first, again = ([mine_random_deck(ACCORDION, random.Random(n)) for n in range(3)] for _ in "12")
    assert any(first)
    assert first == again


def test_a_game_gives_a_puzzle_only_if_it_went_wrong():
    [ending, *_] = endings("all-in-a-row", 5)

    def mined(*moves):
        games = [(*ending.moves, *moves)]
        return mine_games(RULESETS["all-in-a-row"], ending.deck, games, ending.target)

    assert mined(ending.natural) == ending
    assert mined(*ending.solution) is None

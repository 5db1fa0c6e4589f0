"""Rating deals, finding them, and building them."""

import random
import statistics
from collections import Counter

import pytest

from cardrules.cards import FULL_DECK
from cardrules.numbered import numbered_deck
from cardrules.registry import RULESETS
from cardrules.replay import replay
from cardrules.solver import LEVELS, find_deal, rate, solve
from cardrules.solver.difficulty import PLAYERS
from cardrules.solver.positions import deal
from cardrules.solver.search import SKILLS
from tests.cardrules.solver.brute_force import play_at_random

each_ruleset = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
LINE = RULESETS["all-in-a-row-line"]


def find_daily(ruleset, rng, levels=LEVELS):
    return find_deal(ruleset, rng, pars=range(ruleset.daily_par + 1), levels=levels, tries=2000)


@each_ruleset
def test_simulated_players_play_legal_games_to_the_end_and_skill_helps(ruleset):
    rng, totals = random.Random(1), Counter()
    for seed in range(30):
        deck = ruleset.random_deck(rng)
        for skill in (0, SKILLS - 1):
            score, moves = deal(ruleset, deck).simulate(skill, seed)
            game = replay(ruleset, deck, moves)
            assert (game.score, game.position.legal_moves()) == (score, [])
            totals[skill] += score
    assert totals[SKILLS - 1] < totals[0]


@pytest.mark.parametrize(("name", "dealt"), [("accordion-idle-year", 1), ("golf", 36)])
def test_a_simulated_player_does_not_see_the_stock(name, dealt):
    ruleset, deck = RULESETS[name], numbered_deck(1)
    openings = []
    for cards in (deck, deck[:42] + deck[:41:-1]):
        _, moves = deal(ruleset, cards).simulate(SKILLS - 1, seed=1)
        deals = [ply for ply, move in enumerate(moves) if move == "deal"]
        openings.append(moves[: deals[42 - dealt]])  # until the 43rd card is turned
    assert openings[0] == openings[1]


@each_ruleset
def test_a_rating_repeats_and_no_simulated_player_beats_par(ruleset):
    deck = ruleset.random_deck(random.Random(5))
    par = solve(ruleset, deck).high
    rating = rate(ruleset, deck, par)
    assert rating == rate(ruleset, deck, par)
    assert sum(rating.scores.values()) == PLAYERS
    assert min(rating.scores) >= par
    mean = statistics.fmean(rating.scores, weights=rating.scores.values())
    assert rating.index == pytest.approx(mean - par, abs=0.001)


@each_ruleset
def test_every_level_has_its_share_of_the_dailies(ruleset):
    rng = random.Random(7)
    ratings = [find_daily(ruleset, rng).rating for _ in range(40)]
    levels = [rating.level for rating in sorted(ratings, key=lambda rating: rating.index)]
    assert levels == sorted(levels, key=LEVELS.index)
    assert all(4 <= levels.count(level) <= 18 for level in LEVELS)


@each_ruleset
def test_a_find_has_the_level_and_a_proven_par(ruleset):
    find = find_daily(ruleset, random.Random(1), ["expert"])
    assert find.rating == rate(ruleset, find.deck, find.solution.high)
    assert find.rating.level == "expert"
    assert find.solution.proven
    assert find.solution.high == solve(ruleset, find.deck).high <= ruleset.daily_par
    assert replay(ruleset, find.deck, find.solution.line).score == find.solution.high


@pytest.mark.parametrize("pars", [range(2, 4), range(40, 46)])
def test_any_range_of_par_can_be_asked_for(pars):
    ruleset = RULESETS["all-in-a-row"]
    find = find_deal(ruleset, random.Random(1), pars=pars, levels=LEVELS, tries=500)
    assert find.solution.high == solve(ruleset, find.deck).high
    assert find.solution.high in pars


@pytest.mark.parametrize("pars", [range(0), range(3)])
def test_an_impossible_par_finds_nothing(pars):
    ruleset = RULESETS["all-in-a-row-strict"]
    assert find_deal(ruleset, random.Random(1), pars=pars, levels=LEVELS, tries=20) is None


@pytest.mark.parametrize("name", ["accordion-strict", "accordion-idle-year", "all-in-a-row-strict"])
def test_at_most_a_tenth_of_decks_are_worth_a_daily_unless_it_takes_a_win(name):
    ruleset = RULESETS[name]
    pars = [solve(ruleset, numbered_deck(number)).high for number in range(1, 1001)]
    worthy = sum(par <= ruleset.daily_par for par in pars)
    assert worthy >= 50
    assert worthy <= 100 or ruleset.daily_par == ruleset.winning_score


def test_built_lines_can_be_won_but_seldom_without_looking_ahead():
    rng, wins = random.Random(1), 0
    for _ in range(100):
        deck = LINE.random_deck(rng)
        assert sorted(deck) == sorted(FULL_DECK)
        assert solve(LINE, deck).high == 0
        wins += sum(play_at_random(replay(LINE, deck), rng).won for _ in range(10))
    assert wins < 50

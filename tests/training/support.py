import random
from functools import cache
from itertools import count, islice

from cardrules.registry import RULESETS
from cardrules.solver.positions import deal
from cardrules.solver.puzzles import mine_random_deck
from games.models import Deal, PausedRuleset
from games.schedule import running_rulesets
from leaderboards.models import Review, Submission
from tests.support.league import make_challenge, work
from training.filling import take_a_step
from training.mining import puzzle_from


@cache
def endings(ruleset, how_many):
    rng = random.Random(1)
    found = filter(None, (mine_random_deck(RULESETS[ruleset], rng) for _ in count()))
    return list(islice(found, how_many))


def add_puzzle(ending, ruleset="accordion", **fields):
    puzzle = puzzle_from(ending, RULESETS[ruleset])
    for name, value in fields.items():
        setattr(puzzle, name, value)
    puzzle.save()
    return puzzle


def run_only(*rulesets):
    """A league that runs these alone, and is ready for today."""
    others = [each.id for each in running_rulesets() if each.id not in rulesets]
    PausedRuleset.objects.bulk_create(PausedRuleset(each) for each in others)
    return [make_challenge(each) for each in rulesets]


def stock_up():
    """Do the worker's steps until it rests, and say how many there were."""
    steps = 0
    while take_a_step():
        steps += 1
        assert steps < 500
    return steps


def casual_game(challenge, seed=0):
    """The moves of a simulated player of no skill."""
    return deal(challenge.rules, challenge.deal.deck).simulate(0, seed)[1]


def practise(player, moves=(), ruleset="all-in-a-row", number=24):
    """A finished, verified and reviewed practice game."""
    attempt = player.post("/attempts", {"ruleset": ruleset, "number": number})
    result = player.finish(player.play(attempt, moves))
    work(Deal, Submission, Review)
    return result


def undo(player, attempt, expect=200, **more):
    body = {"version": attempt["version"], **more}
    return player.post(f"/attempts/{attempt['id']}/undo", body, expect=expect)

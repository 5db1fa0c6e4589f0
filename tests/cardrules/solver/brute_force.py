"""The truth about small positions, by trying every line with the Python rules."""

import random

from cardrules.cards import FULL_DECK
from cardrules.replay import replay
from cardrules.solver import solve


def best_score(position, known=None):
    known = {} if known is None else known
    key = what_matters(position)
    if key not in known:
        outcomes = [best_score(position.play(move), known) for move in position.legal_moves()]
        known[key] = min(outcomes, default=position.score)
    return known[key]


def what_matters(position):
    if hasattr(position, "tops"):
        return position.tops, position.stock
    return frozenset(position.waste), position.waste[-1:]


def small_position(ruleset, seed):
    """A deck and the moves to a position that brute force can finish."""
    rng = random.Random(seed)
    if ruleset.allows_partial_deck:
        few_ranks = FULL_DECK[: 4 * rng.randint(3, 13)]
        return tuple(rng.sample(few_ranks, rng.randint(1, 11))), ()
    # Late in a good line, where many positions can be won and many only just cannot.
    deck = (
        ruleset.numbered_deck(rng.randint(1, 500)) if ruleset.columns else ruleset.random_deck(rng)
    )
    while ruleset.game == "black-hole" and solve(ruleset, deck).high > 20:  # it has no ending
        deck = ruleset.random_deck(rng)
    earliest = 22 if ruleset.game == "all-in-a-row" else 31  # the others have more lines
    game = replay(ruleset, deck, solve(ruleset, deck).line[: rng.randint(earliest, 40)])
    return deck, play_at_random(game, rng, rng.randint(0, 3)).moves


def play_at_random(game, rng, moves=200):
    for _ in range(moves):
        if not (legal := game.position.legal_moves()):
            break
        game = game.play(rng.choice(legal))
    return game

"""Puzzles from the solver. It is imported inside each function, so that only workers load Numba."""

from itertools import islice
from typing import TYPE_CHECKING

from cardrules.ruleset import Ruleset
from common.skill import Skill
from games.models import Challenge
from games.solving import secret_rng
from leaderboards.models import Division
from training.models import Puzzle

if TYPE_CHECKING:
    from cardrules.solver.puzzles import Ending

MOST_DECKS = 1000
MOST_GAMES = 50


def mine_simulated(ruleset: Ruleset, count: int) -> list[Puzzle]:
    """Unsaved, and fewer if the decks run out first."""
    from cardrules.solver.puzzles import mine_random_deck

    rng = secret_rng()
    endings = filter(None, (mine_random_deck(ruleset, rng) for _ in range(MOST_DECKS)))
    return [puzzle_from(ending, ruleset) for ending in islice(endings, count)]


def mine_challenge(challenge: Challenge) -> list[Puzzle]:
    """At most one, from the people who came closest to par. It does not say whose game it was."""
    from cardrules.solver.puzzles import mine_games

    deal = challenge.deal
    missed = challenge.submissions.filter(division=Division.PEOPLE, score__gt=deal.par)
    games = missed.order_by("score", "submitted_at").values_list("moves", flat=True)[:MOST_GAMES]
    ending = mine_games(deal.rules, deal.deck, games, deal.par or 0)
    return [puzzle_from(ending, deal.rules)] if ending else []


def puzzle_from(ending: "Ending", ruleset: Ruleset) -> Puzzle:
    """Its first rating is a guess: higher if it is long, and if few simulated players solve it."""
    return Puzzle(
        ruleset=ruleset.id,
        deck=ending.deck,
        moves=ending.moves,
        target=ending.target,
        solution=ending.solution,
        outcomes=ending.outcomes,
        mu=Skill().mu + 1.5 * (len(ending.solution) - 8) - 16 * (ending.solved_by - 0.125),
    )

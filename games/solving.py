"""Asking the solver. It is imported inside each function, so that only workers load Numba."""

import random
import secrets
from collections.abc import Collection
from typing import TYPE_CHECKING

from cardrules.cards import Deck
from cardrules.ruleset import Ruleset
from games.models import Deal, Difficulty, Hint, Origin

if TYPE_CHECKING:
    from cardrules.solver import Find, Rating, Solution

TRIES_FOR_A_DAILY = 5000
RANDOM_NUMBERS = range(1, 1_000_000_000)


def secret_rng() -> random.Random:
    """From a seed that is used once and never stored."""
    return random.Random(secrets.token_bytes(32))


def draw_practice_deck(ruleset: Ruleset) -> tuple[Deck, int | None]:
    """A random deal is a random number where it can be, so that it can be shared and replayed."""
    if not ruleset.shuffles_play_well:
        return ruleset.random_deck(secret_rng()), None
    number = secret_rng().choice(RANDOM_NUMBERS)
    return ruleset.numbered_deck(number), number


def find_practice_deal(ruleset: Ruleset, levels: Collection[str], tries: int) -> Deal | None:
    """An unsaved one of any of these difficulties, with a par that a daily might have."""
    from cardrules.solver.curation import appraise

    for _ in range(tries):
        deck, number = draw_practice_deck(ruleset)
        if find := appraise(ruleset, deck, range(ruleset.daily_par + 1), levels):
            deal = deal_from(find, ruleset, Origin.PRACTICE)
            deal.number = number
            return deal
    return None


def pick_daily_deal(ruleset: Ruleset, difficulty: str) -> Deal:
    """An unsaved deal worth playing: of that difficulty if one turns up, else of any."""
    from cardrules import solver

    pars = range(ruleset.daily_par + 1)
    for levels in ([difficulty] if difficulty else Difficulty.values, Difficulty.values):
        find = solver.find_deal(
            ruleset, secret_rng(), pars=pars, levels=levels, tries=TRIES_FOR_A_DAILY
        )
        if find:
            return deal_from(find, ruleset, Origin.AUTOMATIC)
    raise RuntimeError(f"No {ruleset.id} deck reached par {ruleset.daily_par}.")


def deal_from(find: "Find", ruleset: Ruleset, origin: Origin) -> Deal:
    findings = _findings(find.solution, find.rating)
    return Deal(ruleset=ruleset.id, deck=find.deck, origin=origin, **findings)


def solve_deal(deal: Deal, first_budget: int | None = None) -> None:
    """With a first budget, the deal stays due unless that proves its par."""
    from cardrules import solver

    solution = solver.solve(deal.rules, deal.deck, budget=first_budget or solver.DEFAULT_BUDGET)
    if first_budget and not solution.proven:
        return
    rating = solver.rate(deal.rules, deal.deck, solution.high)
    Deal.objects.filter(pk=deal.pk, par=None).update(**_findings(solution, rating))


def answer_hint(hint: Hint, first_budget: int | None = None) -> None:
    """With a first budget, the hint stays due unless that proves its line the best."""
    from cardrules import solver

    deal = hint.attempt.deal
    solution = solver.solve(
        deal.rules, deal.deck, hint.moves, first_budget or solver.DEFAULT_BUDGET
    )
    low, high, line = max(solution.low, deal.floor), solution.high, solution.line
    if first_budget and low < high:
        return
    Hint.objects.filter(pk=hint.pk).update(best_low=low, best_high=high, line=line, due_at=None)


def _findings(solution: "Solution", rating: "Rating") -> dict[str, object]:
    return {
        "par": solution.high,
        "floor": solution.low,
        "line": solution.line,
        "difficulty": rating.level,
        "simulated_scores": {str(score): players for score, players in rating.scores.items()},
        "due_at": None,
    }

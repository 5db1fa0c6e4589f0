"""The solver: par, the second replay, reviews and difficulty. Importing it loads Numba."""

from cardrules.solver.curation import Find, find_deal
from cardrules.solver.difficulty import LEVELS, Rating, rate
from cardrules.solver.reviewing import Verdict, review
from cardrules.solver.search import Solution
from cardrules.solver.solving import DEFAULT_BUDGET, rescore, solve
from cardrules.solver.warming import warm_up

__all__ = [
    "DEFAULT_BUDGET",
    "LEVELS",
    "Find",
    "Rating",
    "Solution",
    "Verdict",
    "find_deal",
    "rate",
    "rescore",
    "review",
    "solve",
    "warm_up",
]

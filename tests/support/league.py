"""Building a league in the test database, and doing the workers' jobs in this process."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import cache
from itertools import count

from django.db import connection
from django.utils import timezone

from cardrules import solver
from cardrules.registry import RULESETS
from cardrules.replay import replay
from games import tasks as game_tasks
from games.models import Deal, Hint, Origin
from games.schedule import put_on_schedule
from leaderboards import tasks
from leaderboards.models import Backfill, Recount, Review, Submission
from play.transcripts import submit_transcript
from players.registration import create_guest

_TASKS = {
    Submission: tasks.verify_submissions,
    Recount: tasks.recount_challenges,
    Backfill: tasks.backfill_standings,
    Deal: game_tasks.solve_deals,
    Hint: game_tasks.answer_hints,
    Review: tasks.write_reviews,
}
_DEFERRED = {
    Deal: game_tasks.solve_hard_positions,
    Hint: game_tasks.solve_hard_positions,
    Review: tasks.write_hard_reviews,
}


def work(*kinds):
    """Run the tasks until none of these kinds of job is due. By default, those that rank."""
    for model in kinds or (Submission, Recount):
        while model.objects.filter(due_at__lte=timezone.now()).exists():
            if not _TASKS[model]() and model in _DEFERRED:
                _DEFERRED[model]()


@cache
def _solved(ruleset, deck):
    return solver.solve(RULESETS[ruleset], deck)


def make_deal(ruleset="all-in-a-row", deck=None, **fields):
    """On the given deck, else on the next unused one that is fit to be a daily."""
    rules = RULESETS[ruleset]
    if deck is None:
        used = set(Deal.objects.values_list("deck", flat=True))
        decks = (
            rules.numbered_deck(n)
            if rules.shuffles_play_well
            else rules.random_deck(random.Random(n))
            for n in count(1)
        )
        deck = next(
            d for d in decks if d not in used and _solved(ruleset, d).high <= rules.daily_par
        )
    solution = _solved(ruleset, deck)
    findings = {"par": solution.high, "floor": solution.low, "line": solution.line}
    defaults = {"origin": Origin.AUTOMATIC, "difficulty": "medium", "due_at": None, **findings}
    return Deal.objects.create(ruleset=ruleset, deck=deck, **defaults | fields)


def make_challenge(ruleset="all-in-a-row", days_ahead=0, **deal):
    day = timezone.localdate() + timedelta(days=days_ahead)
    return put_on_schedule(make_deal(ruleset, **deal), day)


def moves_scoring(challenge, score):
    """The solver's line, cut short where it has this score."""
    game = replay(challenge.rules, challenge.deal.deck, challenge.deal.line)
    return game.moves[: [position.score for position in game.positions].index(score)]


def add_results(challenge, scores):
    """A verified result by a new guest for each score."""
    results = [
        submit_transcript(create_guest(), challenge, moves_scoring(challenge, s)) for s in scores
    ]
    work()
    return [Submission.objects.get(pk=result.pk) for result in results]


def in_parallel(*calls):
    """Run the calls at the same moment, each on its own database connection."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))

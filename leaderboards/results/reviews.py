"""Where a game was lost. A review says only what the solver has proven."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from django.db import OperationalError
from django.db.models import QuerySet

from cardrules.ruleset import Move
from common.db.prepared import Prepared
from common.jobs.turns import ANONYMOUS
from games.challenges import is_duelling, sealed_by
from leaderboards.models import Review, Submission
from leaderboards.queues import WRITE_REVIEWS
from players.models import Player


def request_likely_reviews(submissions: Sequence[Submission]) -> None:
    """For games played at the table, whose result page opens one. Others wait to be asked for.

    Those are posted transcripts and the rounds of events, which also come in bursts.
    """
    at_the_table = [each for each in submissions if each.attempt_id]
    if likely := [each for each in at_the_table if not each.challenge or each.challenge.is_daily]:
        request_reviews(likely)


def request_reviews(submissions: Sequence[Submission], asked_by: int | None = None) -> None:
    """In the turn of whoever asks, which by default is each game's player."""
    reviews = [
        Review(
            deal=each.deal,
            digest=_digest(each.moves),
            moves=each.moves,
            asked_by=asked_by or each.player_id,
        )
        for each in submissions
    ]
    Review.objects.bulk_create(reviews, ignore_conflicts=True)
    WRITE_REVIEWS.enqueue()


def write_review(review: Review, first_budget: int | None = None) -> None:
    """With a first budget, the review stays due unless that makes every verdict exact."""
    from cardrules import solver  # here, so that only workers load Numba

    deal, budget = review.deal, first_budget or solver.DEFAULT_BUDGET
    known = None if deal.par is None else solver.Solution(deal.floor, deal.par, deal.line, 0)
    if first_budget and not known:  # the first move is judged against par
        known = solver.solve(deal.rules, deal.deck, budget=budget)
        if not known.proven:
            return
    verdicts = solver.review(deal.rules, deal.deck, review.moves, known, budget)
    if first_budget and any(each.best_low < each.best_high for each in verdicts):
        return
    rows = [[each.best_low, each.best_high, each.better] for each in verdicts]
    Review.objects.filter(pk=review.pk).update(verdicts=rows, due_at=None)


def _digest(moves: Sequence[Move]) -> str:
    return hashlib.sha256(" ".join(moves).encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Step:
    """The API shows these same fields."""

    move: Move
    best_low: int
    best_high: int
    lost_ground: bool
    better: Move | None


@dataclass(frozen=True)
class Reading:
    """As much of a review as may be shown now."""

    steps: list[Step] | None  # None until it is written and may be read
    sealed_until: datetime | None
    available: bool = True
    failed: bool = False


def is_reviewed_while_sealed(submission: Submission) -> bool:
    """True of a ranked daily with every card face up. Its better moves stay hidden meanwhile."""
    is_daily = submission.challenge is not None and submission.challenge.is_daily
    return submission.ranked and is_daily and not submission.deal.rules.hidden_cards


@Prepared
def _review_of(deal_id: int, digest: str) -> QuerySet[Review]:
    return Review.objects.filter(deal=deal_id, digest=digest)


def read_review(submission: Submission, reader: Player | None = None) -> Reading:
    sealed = sealed_by(submission.deal)
    until = sealed.closes_at if sealed else None
    if sealed and not is_reviewed_while_sealed(submission):
        return Reading(None, until, available=False)
    if reader and is_duelling(reader.pk, submission.deal):
        return Reading(None, until, available=False)
    review = _review_of.first(submission.deal_id, _digest(submission.moves))
    if not review and submission.verified_at:
        with suppress(OperationalError):  # on a full disk, reads go on
            request_reviews([submission], asked_by=reader.pk if reader else ANONYMOUS)
    if not review or review.verdicts is None:
        return Reading(None, until, failed=review is not None and review.due_at is None)
    steps = [
        Step(move, low, high, lost_ground=better is not None, better=None if sealed else better)
        for move, (low, high, better) in zip(review.moves, review.verdicts, strict=True)
    ]
    return Reading(steps, until)


def turning_point(steps: Sequence[Step], par: int) -> tuple[int, int | None]:
    """After how many moves par was provably still there, and by how many it was provably gone."""
    counted = list(enumerate(steps, start=1))
    there = max((moves for moves, step in counted if step.best_high <= par), default=0)
    gone = min((moves for moves, step in counted if step.best_low > par), default=None)
    return there, gone


def summarise(submission: Submission, par: int, there: int, gone: int | None) -> str:
    goal = "a win" if par == submission.deal.rules.winning_score else "par"
    since = f"after move {there}" if there else "at the start"
    if submission.score <= par:
        return f"You found {goal}."
    if gone == there + 1:
        return f"Move {gone}, {submission.moves[there]}, is where {goal} was lost."
    if gone:
        return f"{goal.capitalize()} was still there {since} and gone by move {gone}."
    if there == len(submission.moves):
        return f"{goal.capitalize()} was still there when the game was finished."
    return f"{goal.capitalize()} was still there {since}. Beyond that nothing is proven."


def reviews_of(submissions: Sequence[Submission]) -> dict[int, Review]:
    """By submission, for those that have one. The caller decides what may be shown."""
    keys = {each.pk: (each.deal_id, _digest(each.moves)) for each in submissions}
    deals, digests = {deal for deal, _ in keys.values()}, {digest for _, digest in keys.values()}
    reviews = Review.objects.filter(deal__in=deals, digest__in=digests)
    found = {(review.deal_id, review.digest): review for review in reviews}
    return {pk: found[key] for pk, key in keys.items() if key in found}

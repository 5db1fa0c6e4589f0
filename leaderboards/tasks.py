from common.jobs.leases import work_on_next
from common.jobs.sweeps import earliest, now_if_any
from common.jobs.turns import finish_next, first_due, try_next
from leaderboards import queues
from leaderboards.feed import record_closed_day, record_opened_day
from leaderboards.models import Backfill, Recount, Review, StandingsChange, Submission
from leaderboards.ranking import ledger
from leaderboards.ranking.seasons import backfill_batch
from leaderboards.results.reviews import write_review
from leaderboards.results.verify import recount_batch, verify_due_results


@queues.VERIFY.implement(only_at=lambda: earliest(Submission.objects.all()))
def verify_submissions() -> bool:
    if not (more := verify_due_results()):  # in a burst ranks go first, until the next sweep
        ledger.update_standings()
    return more


@queues.UPDATE_STANDINGS.implement(only_at=lambda: now_if_any(StandingsChange.objects.all()))
def update_standings() -> None:
    ledger.update_standings()


@queues.RECOUNT.implement(only_at=lambda: earliest(Recount.objects.all()))
def recount_challenges() -> bool:
    if worked := work_on_next(Recount, recount_batch):
        ledger.update_standings()
    return worked


@queues.WRITE_REVIEWS.implement(only_at=lambda: first_due(Review))
def write_reviews() -> bool:
    return try_next(Review, write_review, defer_to=queues.WRITE_HARD_REVIEWS)


@queues.WRITE_HARD_REVIEWS.implement(only_at=lambda: first_due(Review, deferred=True))
def write_hard_reviews() -> bool:
    return finish_next(Review, write_review)


@queues.BACKFILL.implement(only_at=lambda: earliest(Backfill.objects.all()))
def backfill_standings() -> bool:
    return work_on_next(Backfill, backfill_batch)


@queues.CLOSE_DAYS.implement()
def close_days() -> bool:
    return record_closed_day() or record_opened_day()

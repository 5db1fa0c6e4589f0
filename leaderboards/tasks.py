from common.jobs.leases import BATCH, work_on_batch, work_on_next
from leaderboards import queues
from leaderboards.feed import record_closed_day
from leaderboards.models import Backfill, Recount, Review, Submission
from leaderboards.ranking.seasons import backfill_batch
from leaderboards.results.reviews import write_review
from leaderboards.results.verify import recount_batch, verify_batch


@queues.VERIFY.implement
def verify_submissions() -> bool:
    return work_on_batch(Submission, verify_batch, BATCH)


@queues.RECOUNT.implement
def recount_challenges() -> bool:
    return work_on_next(Recount, recount_batch)


@queues.WRITE_REVIEWS.implement
def write_reviews() -> bool:
    return work_on_next(Review, write_review)


@queues.BACKFILL.implement
def backfill_standings() -> bool:
    return work_on_next(Backfill, backfill_batch)


@queues.CLOSE_DAYS.implement
def close_days() -> bool:
    return record_closed_day()

from common.jobs.leases import BATCH, work_on_batch, work_on_next
from leaderboards import queues
from leaderboards.models import Recount, Review, Submission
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

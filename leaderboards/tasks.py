"""Each task does one batch of work, then rings for itself, so that queues take turns."""

from celery import shared_task

from common.doorbell import Bell
from common.jobs import work_on_batch, work_on_next
from leaderboards.cleanup import remove_idle
from leaderboards.models import Recount, Review, Submission
from leaderboards.reviews import write_review
from leaderboards.submit import finish_overdue_games
from leaderboards.verify import recount_batch, verify_batch

BATCH = 200


@shared_task
def verify_submissions() -> None:
    if work_on_batch(Submission, verify_batch, BATCH):
        Bell.VERIFY.ring()


@shared_task
def close_games() -> None:
    if finish_overdue_games(BATCH):
        Bell.CLOSE.ring()


@shared_task
def recount_challenges() -> None:
    if work_on_next(Recount, recount_batch):
        Bell.RECOUNT.ring()


@shared_task
def write_reviews() -> None:
    if work_on_next(Review, write_review):
        Bell.REVIEW.ring()


@shared_task
def clean_up() -> None:
    if remove_idle(BATCH):
        Bell.CLEAN_UP.ring()

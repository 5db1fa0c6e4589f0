"""Deeds that take results off the boards or put them back. Each goes through the ledger."""

from django.utils import timezone

from games.models import Challenge
from leaderboards.models import Status, Submission
from leaderboards.queues import VERIFY
from leaderboards.ranking import ledger
from leaderboards.ranking.recounts import request_recount
from leaderboards.results.reviews import request_reviews


def set_status(submission: Submission, status: Status) -> None:
    """Setting a result to pending has it verified again."""
    result = Submission.objects.filter(pk=submission.pk)
    with ledger.changing(result):
        due_at = timezone.now() if status == Status.PENDING else None
        result.update(status=status, due_at=due_at, tries=0)
        if status == Status.VERIFIED:
            result.filter(verified_at=None).update(verified_at=timezone.now())
            request_reviews([submission])
        elif status == Status.PENDING:
            VERIFY.enqueue()
    submission.refresh_from_db()


def void_result(submission: Submission) -> None:
    set_status(submission, Status.VOID)


def restore_result(submission: Submission) -> None:
    """One that never passed verification must pass it now."""
    set_status(submission, Status.VERIFIED if submission.verified_at else Status.PENDING)


def set_challenge_void(challenge: Challenge, is_void: bool) -> None:
    """A void challenge gives no ranks and no points, and its day breaks nobody's streak."""
    with ledger.exclusive():
        challenge.is_void = is_void
        challenge.save(update_fields=["is_void"])
        request_recount(challenge)

"""Actions that take results off the boards or put them back. Each goes through the ledger."""

from django.utils import timezone

from common.notices import notify
from games.models import Challenge
from leaderboards.models import KeptPoints, Status, Submission
from leaderboards.queues import VERIFY
from leaderboards.ranking import ledger
from leaderboards.ranking.deleted import write_kept_standings
from leaderboards.ranking.recounts import request_recount
from leaderboards.results.reviews import request_likely_reviews
from matches.models import Redecision


def set_status(submission: Submission, status: Status) -> None:
    """Pending has a result verified again. Verified accepts it, whatever the solver said."""
    result = Submission.objects.filter(pk=submission.pk)
    with ledger.locked_results(result):
        due_at = timezone.now() if status == Status.PENDING else None
        result.update(status=status, due_at=due_at, tries=0)
        if status == Status.VERIFIED:
            result.update(held_because="")
            result.filter(verified_at=None).update(verified_at=timezone.now())
            request_likely_reviews([submission])
        elif status == Status.PENDING:
            VERIFY.enqueue()
        if submission.ranked and submission.challenge and submission.challenge.is_daily:
            Redecision.objects.create(day=submission.challenge.date, player_id=submission.player_id)
        notify(f"submissions/{submission.pk}")
    submission.refresh_from_db()


def void_result(submission: Submission) -> None:
    set_status(submission, Status.VOID)


def restore_result(submission: Submission) -> None:
    """Unless it passed its latest verification, it must pass one now."""
    passed = Submission.objects.filter(pk=submission.pk, held_because="", verified_at__isnull=False)
    with ledger.exclusive():
        set_status(submission, Status.VERIFIED if passed.exists() else Status.PENDING)


def set_challenge_void(challenge: Challenge, is_void: bool) -> None:
    """A void challenge gives no ranks and no points, and its day breaks nobody's streak."""
    with ledger.exclusive():
        challenge.is_void = is_void
        challenge.save(update_fields=["is_void"])
        request_recount(challenge)
        if challenge.is_daily:  # for the points that deleted accounts left to their teams
            ledger.recount_teams([challenge.date])
        deleted = KeptPoints.objects.filter(challenge=challenge).values("player_id")
        write_kept_standings(KeptPoints.objects.filter(player_id__in=deleted))

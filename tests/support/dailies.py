"""Results that reach the standings as a worker's do, with no game to replay."""

from datetime import timedelta

from django.utils import timezone

from leaderboards.models import Status, Submission
from leaderboards.ranking import ledger


def rank_scores(challenge, scores):
    """A result on the board for each player. As after a worker, the standings may lag."""
    results = Submission.objects.bulk_create(
        Submission(
            player=player,
            deal=challenge.deal,
            challenge=challenge,
            ranked=True,
            moves=(),
            score=score,
            due_at=None,
            verified_at=timezone.now(),
        )
        for player, score in scores.items()
    )
    with ledger.one_board(challenge.pk):
        new = Submission.objects.filter(pk__in=[each.pk for each in results])
        ledger.settle(new, status=Status.VERIFIED)
    return results


def pass_day(clock):
    clock.shift(timedelta(days=1))

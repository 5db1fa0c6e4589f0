"""The second opinion. A result ranks only once the solver's own replay agrees with it."""

from collections.abc import Sequence

from django.db.models import prefetch_related_objects
from django.utils import timezone

from common.notices import notify
from games.models import Deal
from leaderboards.models import Recount, Status, Submission
from leaderboards.ranking import ledger
from leaderboards.ranking.recounts import request_recount
from leaderboards.results.reviews import request_reviews

RECOUNT_BATCH = 500


def verify_batch(submissions: Sequence[Submission]) -> None:
    """Safe to repeat: only what is still pending changes."""
    prefetch_related_objects(submissions, "deal", "challenge")
    faults = _find_faults(submissions)
    sound = [submission for submission in submissions if submission.pk not in faults]
    batch = Submission.objects.filter(pk__in=[submission.pk for submission in submissions])
    with ledger.changing(batch):
        pending = batch.filter(status=Status.PENDING)
        for pk, fault in faults.items():
            pending.filter(pk=pk).update(status=Status.HELD, held_because=fault, due_at=None)
        pending.update(
            status=Status.VERIFIED, verified_at=timezone.now(), held_because="", due_at=None
        )
        for submission in sound:
            _lower_par(submission)
        request_reviews(sound)
        notify(*(f"submissions/{submission.pk}" for submission in submissions))


def _find_faults(submissions: Sequence[Submission]) -> dict[int, str]:
    from cardrules import solver  # here, so that only workers load Numba

    faults = {}
    for submission in submissions:
        deal = submission.deal
        score = solver.rescore(deal.rules, deal.deck, submission.moves)
        if score is None:
            faults[submission.pk] = "The solver refuses a move that the rules allowed."
        elif score != submission.score:
            faults[submission.pk] = f"The solver scores it {score}, the rules {submission.score}."
        elif score < deal.floor:
            faults[submission.pk] = f"It scores {score}, but {deal.floor} was proven the least."
    return faults


def _lower_par(submission: Submission) -> None:
    """A best known par gives way to a better game, and everyone's points follow."""
    deal = submission.deal
    if deal.par is None or submission.score >= deal.par:
        return
    beaten = Deal.objects.filter(pk=deal.pk, par__gt=submission.score)
    if beaten.update(par=submission.score, line=submission.moves) and submission.challenge:
        request_recount(submission.challenge)


def recount_batch(recount: Recount) -> None:
    ranked = Submission.objects.filter(challenge_id=recount.challenge_id, ranked=True)
    ahead = ranked.filter(player__gt=recount.done_up_to_player).order_by("player_id")
    submissions = list(ahead.prefetch_related("deal")[:RECOUNT_BATCH])
    faults = _find_faults(submissions) if recount.reverify else {}
    batch = Submission.objects.filter(pk__in=[submission.pk for submission in submissions])
    with ledger.changing(batch):
        for pk, fault in faults.items():
            batch.filter(pk=pk).update(held_because=fault)  # a void one too: it may be restored
        batch.filter(pk__in=faults, status=Status.VERIFIED).update(status=Status.HELD)
        if len(submissions) < RECOUNT_BATCH:
            recount.delete()
        else:
            Recount.objects.filter(pk=recount.pk).update(
                done_up_to_player=submissions[-1].player_id, due_at=timezone.now(), tries=0
            )

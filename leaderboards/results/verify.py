"""The second opinion. A result ranks only once the solver's own replay agrees with it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db.models import Max, Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from common.db.prepared import Prepared
from common.jobs.leases import work_on_batch
from common.notices import notify
from games.models import Challenge, Deal
from leaderboards.models import Recount, Status, Submission
from leaderboards.ranking import ledger
from leaderboards.ranking.events import rerank
from leaderboards.ranking.recounts import request_recount
from leaderboards.results.reviews import request_likely_reviews
from league.settings import in_league_language

VERIFY_BATCH = 500
RECOUNT_BATCH = 500
BOARDS_A_TURN = 10


def verify_due_results() -> bool:
    """A batch from each board in turn, so that a burst on one delays the others by a batch at most.

    True if results are left. Those that arrive meanwhile bring a message of their own.
    """
    began = timezone.now()
    served: list[int | None] = []
    while waiting := _challenges_waiting(began):
        unserved = [challenge for challenge in waiting if challenge not in served]
        if not unserved or len(served) == BOARDS_A_TURN:
            return True
        served.append(unserved[0])
        work_on_batch(Submission, verify_batch, VERIFY_BATCH, challenge=unserved[0])
    return False


def _challenges_waiting(since: datetime) -> list[int | None]:
    """Longest wait first. One that another worker has leased from is left to it, if others wait."""
    waiting, now = _spans_of_due_times(since), timezone.now()
    free = [challenge for challenge, _, last in waiting if last <= now]
    return free or [challenge for challenge, _, _ in waiting]


@Prepared
def _spans_of_due_times(since: datetime) -> QuerySet[Any, tuple[int | None, datetime, datetime]]:
    by_challenge = Submission.objects.filter(due_at__isnull=False).values_list("challenge")
    spans = by_challenge.annotate(first=Min("due_at"), last=Max("due_at"))
    return spans.filter(first__lte=since).order_by("first")


def verify_batch(submissions: Sequence[Submission]) -> None:
    """All are of one challenge, or of none. Safe to repeat: only what is still pending changes."""
    challenge_id = submissions[0].challenge_id
    deals = {deal.pk: deal for deal in _deals(list({each.deal_id for each in submissions}))}
    challenge = _challenge.first(challenge_id) if challenge_id else None
    for submission in submissions:
        submission.deal, submission.challenge = deals[submission.deal_id], challenge
    faults = _find_faults(submissions)
    sound = [submission for submission in submissions if submission.pk not in faults]
    ids = [submission.pk for submission in submissions]
    pending = Submission.objects.filter(pk__in=ids, status=Status.PENDING)
    with ledger.one_board(challenge_id):
        for pk, fault in faults.items():
            pending.filter(pk=pk).update(status=Status.HELD, held_because=fault, due_at=None)
        for submission in sound:
            _lower_par(submission)
        request_likely_reviews(sound)
        now = timezone.now()
        ledger.settle(
            pending, status=Status.VERIFIED, verified_at=now, held_because="", due_at=None
        )
        notify(*(f"submissions/{pk}" for pk in ids))


@Prepared
def _deals(ids: list[int]) -> QuerySet[Deal]:
    return Deal.objects.filter(pk__in=ids)


@Prepared
def _challenge(challenge_id: int) -> QuerySet[Challenge]:
    return Challenge.objects.filter(pk=challenge_id)


def _find_faults(submissions: Sequence[Submission]) -> dict[int, str]:
    from cardrules import solver  # here, so that only workers load Numba

    faults = {}
    for submission in submissions:
        deal = submission.deal
        score = solver.rescore(deal.rules, deal.deck, submission.moves)
        if score is None:
            faults[submission.pk] = gettext_noop(
                "The solver refuses a move that the rules allowed."
            )
        elif score != submission.score:
            text = gettext_noop("The solver scores it {score}, the rules {rules}.")
            faults[submission.pk] = in_league_language(text, score=score, rules=submission.score)
        elif score < deal.floor:
            text = gettext_noop("It scores {score}, but {floor} was proven the least.")
            faults[submission.pk] = in_league_language(text, score=score, floor=deal.floor)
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
    with ledger.one_board(recount.challenge_id):
        for pk, fault in faults.items():
            batch.filter(pk=pk).update(held_because=fault)  # a void one too: it may be restored
        batch.filter(pk__in=faults, status=Status.VERIFIED).update(status=Status.HELD)
        if len(submissions) < RECOUNT_BATCH:
            recount.delete()
        else:
            recount.run_again(done_up_to_player=submissions[-1].player_id)
        ledger.settle(batch)
        if not submissions and (event_id := recount.challenge.event_id):
            rerank(event_id, set())  # deleted accounts may have places in it

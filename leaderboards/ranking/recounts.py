"""Going over all of a challenge's results again, after a void, a lower par or a removal."""

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Challenge
from leaderboards.models import Recount
from leaderboards.queues import RECOUNT
from matches.duels.models import Duel
from matches.models import Redecision


def request_recount(challenge: Challenge, *, reverify: bool = False) -> None:
    """Workers go through the challenge a batch at a time, so its ranks stay up meanwhile."""
    Recount.objects.create(challenge=challenge, reverify=reverify)
    if challenge.is_daily:
        Redecision.objects.create(day=challenge.date)
        # A recount goes through ranked results, and a duel on this deal may rest on none.
        Duel.objects.filter(deal=challenge.deal_id).reconsider()
    RECOUNT.enqueue()


def failed_recounts() -> QuerySet[Recount]:
    """Those that the workers gave up on. Until one is retried, its points may be wrong."""
    return Recount.objects.filter(due_at=None).select_related("challenge").order_by("id")


def retry_recounts(challenge: Challenge) -> None:
    failed_recounts().filter(challenge=challenge).update(due_at=timezone.now(), tries=0)
    RECOUNT.enqueue()
